import { startEsplora } from "@hookledger/sandbox";
import type { FamilyUnderTest } from "./conformance.fixture.ts";

export const bitcoin: FamilyUnderTest = {
  preset: "bitcoin",
  startChain: ({ testnet } = {}) => startEsplora({ network: testnet ? "testnet" : "mainnet" }),
  finalAfter: 99,
  stoppedAt: (height) => async (request, forward) => {
    if (request.path === "/blocks/tip/height") return { body: String(height) };
    const path = request.path.replace("/blocks/tip/hash", `/block-height/${height}`);
    const reply = await forward({ ...request, path });
    const [, reached] = /block[-_]height(?:\/|":)(\d+)/.exec(`${path} ${reply.body}`) ?? [];
    return Number(reached) > height ? { status: 404 } : reply;
  },
};
