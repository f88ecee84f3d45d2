import type { Family } from "@hookledger/schemas";
import type { ConnectNode } from "./chain-node.ts";
import { connectEvmNode } from "./evm/evm-node.ts";

export const FAMILIES: Partial<Record<Family, ConnectNode>> = { evm: connectEvmNode };
