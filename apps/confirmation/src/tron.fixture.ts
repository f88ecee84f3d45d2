import { CONTRACTS, startTronNode } from "@hookledger/sandbox";
import type { FamilyUnderTest } from "./conformance.fixture.ts";

export const tron: FamilyUnderTest = {
  preset: "tron",
  startChain: ({ testnet, ...options } = {}) => startTronNode({ network: testnet ? "testnet" : "mainnet", ...options }),
  token: CONTRACTS.tronUsdt,
  finalAfter: 19,
  stoppedAt: (height) => async (request, forward) => {
    const body = JSON.stringify({ id_or_num: String(height), ...JSON.parse(request.body) });
    const reply = await forward({ ...request, body });
    const { blockNumber, block_header } = JSON.parse(reply.body);
    return (blockNumber ?? block_header?.raw_data.number) > height ? { body: "{}" } : reply;
  },
};
