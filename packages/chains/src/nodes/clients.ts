import type { Family } from "@hookledger/schemas";
import { connectEsplora } from "../bitcoin/esplora-node.ts";
import type { ConnectNode } from "../chain-node.ts";
import { connectEvmNode } from "../evm/evm-node.ts";
import { connectTronNode } from "../tron/tron-node.ts";

/** They stand apart from the families' descriptions, so that a service which only parses addresses loads none. */
export const NODE_CLIENTS: Record<Family, ConnectNode> = {
  evm: connectEvmNode,
  tron: connectTronNode,
  bitcoin: connectEsplora,
};
