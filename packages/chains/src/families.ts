import type { Family } from "@hookledger/schemas";
import { connectEsplora } from "./bitcoin/esplora-node.ts";
import type { ConnectNode } from "./chain-node.ts";
import { connectEvmNode } from "./evm/evm-node.ts";
import { connectTronNode } from "./tron/tron-node.ts";

export const FAMILIES: Record<Family, ConnectNode> = {
  evm: connectEvmNode,
  tron: connectTronNode,
  bitcoin: connectEsplora,
};
