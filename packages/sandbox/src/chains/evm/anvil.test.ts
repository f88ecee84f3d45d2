import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, started } from "../../servers/scratch.fixture.ts";
import { testAnvil } from "../../testing/index.ts";
import { CONTRACTS } from "../contracts.ts";
import { startAnvil } from "./anvil.ts";

const receipt = (chain, txid) => chain.rpc("eth_getTransactionReceipt", txid);
const pay = (chain) => chain.pay({ to: chain.newAddress(), token: CONTRACTS.usdt, amountUnits: 5n });

test("keeps blocks and receipts for the next start, whose blocks are on the wall clock again", async () => {
  const dir = await scratch();
  const first = await started(startAnvil({ dir }));
  const txid = await pay(first);
  const before = await receipt(first, txid);
  const genesis = await first.rpc("eth_getBlockByNumber", "0x0", false);
  const head = await first.mine(3, { time: new Date(Date.now() + 86_400_000) });
  await first.stop();
  await expect.poll(() => Math.floor(Date.now() / 1000)).toBeGreaterThan(Number(genesis.timestamp));

  const second = await started(startAnvil({ dir }));
  expect(await second.head()).toEqual(head);
  expect(await receipt(second, txid)).toEqual(before);
  expect((await second.rpc("eth_getBlockByNumber", before.blockNumber, false)).hash).toBe(before.blockHash);
  const from = Date.now() - 1000;
  const next = await second.mine();
  expect(next.time.getTime()).toBeGreaterThan(from);
  expect(next.time.getTime()).toBeLessThanOrEqual(Date.now());
  expect((await second.rpc("eth_getBlockByNumber", "latest", false)).parentHash).toBe(head.hash);
});

test("comes back from a kill with every block, and can still reorganise them", async () => {
  const chain = await started(testAnvil());
  const txid = await pay(chain);
  const head = await chain.mine(2);
  await chain.kill();
  await expect(chain.head()).rejects.toThrow();
  await chain.start();
  expect(await chain.head()).toEqual(head);

  await chain.reorg(3);
  expect(await receipt(chain, txid)).toBeNull();
  await chain.mine();
  expect(await receipt(chain, txid)).toMatchObject({ status: "0x1", blockNumber: "0x4" });
});

test("falls back to the last whole state when a crash cut the dump short", async () => {
  const dir = await scratch();
  const chain = await started(startAnvil({ dir }));
  const head = await chain.mine(2);
  await chain.stop();
  await chain.start();
  await chain.kill();
  await writeFile(join(dir, "dump.json"), '{"block":{"num');
  await chain.start();
  expect(await chain.head()).toEqual(head);
});

test("takes a chain id, a block time and an epoch length", async () => {
  const chain = await started(testAnvil({ chainId: 56, blockTimeSeconds: 0.05, slotsPerEpoch: 1 }));
  expect(await chain.rpc("eth_chainId")).toBe("0x38");
  await expect
    .poll(async () => Number((await chain.rpc("eth_getBlockByNumber", "finalized", false)).number))
    .toBeGreaterThan(1);
});
