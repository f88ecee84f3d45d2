import { setTimeout as sleep } from "node:timers/promises";
import { createNodePool } from "@hookledger/chains";
import { chainsConfig } from "@hookledger/chains/config";
import { answerQueries, connectBus, createLogger, createOutside, ensureStreams, startLoop } from "@hookledger/runtime";
import { startEsplora } from "@hookledger/sandbox";
import { testNats } from "@hookledger/sandbox/testing";
import { decodeRecord, LOG_STREAM, wakeSubject } from "@hookledger/schemas";
import { expect, onTestFinished, test } from "vitest";
import { failing, startProxy } from "../proxy.fixture.ts";
import { untilTestEnds } from "../rig.fixture.ts";
import { readBlocks } from "./read-blocks.ts";

const PENDING = { pending: true };

async function setUp({ nodes = 1, pollMs = 20 } = {}) {
  const [nats, sandbox] = (await Promise.all([testNats(), startEsplora()])).map(untilTestEnds);
  const proxies = await Promise.all(Array.from({ length: nodes }, () => startProxy(sandbox.url)));
  const rpc = proxies.map(({ url }) => url);
  const [chain] = chainsConfig.parse({ bitcoin: { rpc, poll_interval: `${pollMs}ms` } });
  const logger = createLogger("debug", { write: () => {} });
  const bus = await connectBus({ url: nats.url, logger });
  const outside = createOutside();
  onTestFinished(() => Promise.all([bus.close(), outside.close()]));
  await ensureStreams(bus);

  /** The memos that the ledger would hold. It has lost the records after `lastKept`. */
  const books = { older: [], lastKept: Number.POSITIVE_INFINITY };
  async function memosIn(scope) {
    const { state } = await bus.admin.streams.info(LOG_STREAM);
    const facts = [...books.older];
    for (let seq = 1; seq <= Math.min(state.last_seq, books.lastKept); seq++) {
      facts.push(...decodeRecord((await bus.admin.streams.getMessage(LOG_STREAM, { seq })).data).facts);
    }
    return facts.findLast((fact) => fact.scope === scope)?.memos ?? [];
  }
  answerQueries(bus, {
    memos: async ({ scope, after }) => ({ rows: after ? [] : await memosIn(scope), cursor: "end" }),
  });

  const ours = sandbox.newAddress();
  const reported = [];
  const hooks = {
    withAddresses: (search) => search((address) => address === ours),
    hasAddresses: () => true,
    report: async (txids) => void reported.push(...txids),
  };
  const pool = createNodePool(chain, outside.call);
  const saved = async () => JSON.parse((await memosIn("blocks_read/bitcoin:main"))[0]?.value ?? "[]")[0]?.hash;
  const caughtUp = async (node = sandbox) => expect.poll(saved, { interval: 10 }).toBe((await node.head()).hash);

  return {
    ...{ sandbox, proxies, bus, books, pool, ours, hooks, reported, saved, caughtUp },
    start({ pollsHeads = true } = {}) {
      for (const poolNode of pollsHeads ? pool.nodes : []) {
        untilTestEnds(startLoop({ doing: "polling", intervalMs: pollMs, logger }, () => poolNode.fetchView([])));
      }
      return untilTestEnds(readBlocks({ bus, logger }, pool, hooks));
    },
    pay: (inclusion) => sandbox.pay({ to: ours, amountUnits: 5000n }, inclusion),
    calls: (pattern) => proxies[0].requests.filter(({ path }) => pattern.test(path)).length,
  };
}

test("no node is asked until there is an address, and then reading starts a few blocks back", async () => {
  const { sandbox, hooks, reported, start, pay, calls, caughtUp } = await setUp();
  await pay();
  await sandbox.mine(20);
  const txid = await pay();
  hooks.hasAddresses = () => false;
  const reader = start({ pollsHeads: false });
  await sleep(100);
  expect([calls(/./), reader.scanned()]).toEqual([0, null]);
  hooks.hasAddresses = () => true;
  await caughtUp();
  expect([reported, calls(/raw/), reader.scanned()]).toEqual([[txid], 6, 23]);
});

test("a new block costs one call beside the head's own", async () => {
  const { proxies, reported, start, pay, caughtUp } = await setUp();
  start();
  await caughtUp();
  proxies[0].requests.length = 0;
  const txid = await pay();
  await caughtUp();
  const paths = proxies[0].requests.map(({ path }) => path.replace(/\w{64}/, "…")).filter((path) => !/tip/.test(path));
  expect([reported, paths]).toEqual([[txid], ["/block/…", "/block/…/raw"]]);
});

test("the cursor waits for a report that fails, and the block is downloaded once", async () => {
  const { hooks, reported, start, pay, calls, saved, caughtUp } = await setUp();
  const reader = start();
  await caughtUp();
  const [before, downloads, { report }] = [await saved(), calls(/raw/), hooks];
  let tries = 0;
  hooks.report = () => Promise.reject(new Error(`try ${++tries}`));
  const txid = await pay();
  await expect.poll(() => tries).toBeGreaterThan(2);
  expect([await saved(), reader.scanned(), reader.failure()?.error]).toEqual([before, 1, expect.stringMatching("try")]);
  hooks.report = report;
  await caughtUp();
  expect([reported, calls(/raw/) - downloads]).toEqual([[txid], 1]);
  await expect.poll(reader.failure).toBeNull();
});

test("after a day's downtime every block is read once, for little more than a call each", async () => {
  const { sandbox, proxies, reported, start, pay, calls, caughtUp } = await setUp();
  const first = start({ pollsHeads: false });
  await caughtUp();
  await first.stop();
  const txid = await pay();
  await sandbox.mine(143);
  proxies[0].requests.length = 0;
  start();
  await caughtUp();
  expect([reported, calls(/raw/), calls(/^\/blocks\/\d/)]).toEqual([[txid], 144, 15]);
});

test("a longer downtime is caught up within the quota", async () => {
  const { sandbox, proxies, start, caughtUp } = await setUp({ pollMs: 50 });
  start();
  await caughtUp();
  await sandbox.mine(170);
  await caughtUp();
  const times = proxies[0].requests.filter(({ path }) => path.endsWith("raw")).map(({ at }) => at);
  expect(times[160] - times[0]).toBeGreaterThanOrEqual(72 * 50);
});

test.each([
  ["one block by one", 1, 1],
  ["three blocks by five", 3, 5],
  ["three blocks by one", 3, 1],
  ["more blocks than the cursor remembers", 20, 21],
])("a reorg that replaces %s has the new ones read", async (_, lost, mined) => {
  const { sandbox, reported, start, pay, caughtUp } = await setUp();
  await sandbox.mine(25);
  start();
  await caughtUp();
  await sandbox.rollBack(lost);
  const txid = await pay();
  await sandbox.mine(mined - 1);
  await caughtUp();
  expect(reported).toEqual([txid]);
});

test("a node that falls behind is waited for, and a chain that was reset is read anew", async () => {
  const { sandbox, proxies, pool, ours, reported, start, calls, caughtUp } = await setUp();
  await sandbox.mine(30, { time: new Date(Date.now() - 60_000) });
  await sandbox.mine(15);
  const reader = start();
  await caughtUp();
  sandbox.lag(30);
  await expect.poll(() => pool.nodes[0].latest().head.number).toBe(16);
  await sleep(100);
  expect([reader.scanned(), calls(/raw/)]).toEqual([46, 6]);

  const reset = untilTestEnds(await startEsplora());
  const txid = await reset.pay({ to: ours, amountUnits: 1n });
  proxies[0].target = reset.url;
  await caughtUp(reset);
  expect(reported).toEqual([txid]);
});

test("when the log is in doubt, reading goes on from the cursor that the books hold", async () => {
  const { bus, books, reported, start, pay, caughtUp } = await setUp();
  start();
  await caughtUp();
  const { state } = await bus.admin.streams.info(LOG_STREAM);
  const txid = await pay();
  await caughtUp();
  books.lastKept = state.last_seq;
  bus.nats.publish(wakeSubject("restored"));
  await expect.poll(() => reported).toEqual([txid, txid]);
});

test("books from before the watcher go on from the scan's cursor", async () => {
  const { sandbox, books, reported, start, pay, caughtUp } = await setUp();
  await pay();
  const { number, hash, time } = await sandbox.head();
  const value = JSON.stringify({ swept: { number, hash, time: time.getTime() }, marks: [], walks: [] });
  books.older.push({ scope: "scan/bitcoin:main", memos: [{ key: "!progress", value }] });
  const txid = await pay(PENDING);
  await sandbox.mine(20);
  start();
  await caughtUp();
  expect(reported).toEqual([txid]);
});

test("a block that the first node can't give is read from the second", async () => {
  const { proxies, reported, start, pay, caughtUp } = await setUp({ nodes: 2 });
  proxies[0].intercept = ({ path }) => (path.endsWith("raw") ? failing() : null);
  const txid = await pay();
  start();
  await caughtUp();
  expect(reported).toEqual([txid]);
});
