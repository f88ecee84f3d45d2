import { CONTRACTS, testAnvil } from "@hookledger/sandbox/testing";
import type { FamilyUnderTest } from "./conformance.fixture.ts";

export const methodOf = (request) => JSON.parse(request.body).method;
export const answer = (result) => ({ body: JSON.stringify({ jsonrpc: "2.0", id: 1, result }) });
export const refuse = (code, message) => ({
  body: JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code, message } }),
});

export const evm: FamilyUnderTest = {
  preset: "ethereum",
  startChain: ({ testnet } = {}) => testAnvil({ chainId: testnet ? 11155111 : 1, slotsPerEpoch: 5 }),
  token: CONTRACTS.usdt,
  finalAfter: 10,
  stoppedAt: (height) => async (request, forward) => {
    const body = request.body.replace('["latest"', `["0x${height.toString(16)}"`);
    const reply = await forward({ ...request, body });
    const { result } = JSON.parse(reply.body);
    return Number(result?.blockNumber ?? result?.number ?? 0) > height ? answer(null) : reply;
  },
};
