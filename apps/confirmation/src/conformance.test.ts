import { describe } from "vitest";
import { bitcoin } from "./bitcoin.fixture.ts";
import { describeFamily } from "./conformance.fixture.ts";
import { evm } from "./evm.fixture.ts";
import { tron } from "./tron.fixture.ts";

describe.each([evm, tron, bitcoin])("$preset", (family) => describeFamily(family));
