import type { Family } from "@hookledger/schemas";
import { bitcoin } from "./bitcoin.ts";
import { evm } from "./evm.ts";
import type { FamilyDescription } from "./family.ts";
import { tron } from "./tron.ts";

export const FAMILIES: Record<Family, FamilyDescription> = { evm, tron, bitcoin };
