import type { Family } from "@hookledger/schemas";
import { connectEsplora } from "./bitcoin/esplora-node.ts";
import type { Chain } from "./chain.ts";
import type { ConnectNode } from "./chain-node.ts";
import { connectEvmNode } from "./evm/evm-node.ts";
import { connectTronNode } from "./tron/tron-node.ts";

export const FAMILIES: Record<Family, ConnectNode> = {
  evm: connectEvmNode,
  tron: connectTronNode,
  bitcoin: connectEsplora,
};

/** The most blocks to scan at once. Where each is a call of its own, these calls are under way together. */
export function maxSpanBlocks({ network, scan }: Chain): number {
  return { evm: scan === "tokens" ? 1000 : 16, tron: 4, bitcoin: 1 }[network.family];
}
