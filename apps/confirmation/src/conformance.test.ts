import { describe } from "vitest";
import { describeFamily } from "./conformance.fixture.ts";
import { evm } from "./evm.fixture.ts";

describe.each([evm])("$preset", (family) => describeFamily(family));
