import { createNodePool, isUsed, lookUp, probeChain } from "@hookledger/chains";
import { chainsConfig } from "@hookledger/chains/config";
import { createOutside } from "@hookledger/runtime";
import { CORE_LOGIN } from "@hookledger/sandbox";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { changing, core, refusal } from "./core.fixture.ts";
import { NODE_KEY, startProxy } from "./proxy.fixture.ts";

// What Bitcoin Core's client makes of a node with no index. The tests share one chain, which the last of them prunes.

const PENDING = { pending: true };
const DAY_MS = 86_400_000;
const NEVER_SENT = "ab".repeat(32);
const outside = createOutside();
let node;

beforeAll(async () => {
  node = await core.startChain();
});
afterAll(() => Promise.all([node.stop(), outside.close()]));

const chainOf = (rpc, keys) => chainsConfig.parse({ bitcoin: { network: "regtest", rpc, ...keys } })[0];
const pay = (to = node.newAddress(), inclusion = {}) => node.pay({ to, amountUnits: 5000n }, inclusion);
const slotsOf = (...addresses) => addresses.map((address) => ({ address, contract: null }));
const mark = ({ number, time }) => ({ number, time: time.getTime() });

/** A client that knows nothing yet, as after a restart. */
async function connect(change) {
  const proxy = await startProxy(node.url);
  if (change) proxy.intercept = changing(change);
  const pool = createNodePool(chainOf(core.endpoint(proxy.url)), outside.call);
  const [poolNode] = pool.nodes;
  const balances = (...addresses) => poolNode.read((reader) => reader.balances(slotsOf(...addresses)));
  return {
    pool,
    proxy,
    poolNode,
    balances,
    expectUnits: (...addresses) => expect.poll(async () => (await balances(...addresses)).units),
    methods: () => proxy.requests.flatMap(({ body }) => JSON.parse(body).map(({ method }) => method)),
    /** Repeats the lookup until its search has gone as far as it can, which here takes a few tries. */
    async lookUpTxid(txid, query) {
      for (let tries = 1; ; tries++) {
        const lookup = await lookUp(pool, { txid, inputs: [], acceptIncomplete: true, since: Date.now(), ...query });
        if (lookup.kind !== "unsure" || tries === 12) return lookup;
      }
    },
  };
}

/** A payment whose only output is spent again, so that no unspent coin leads to it. */
async function payAndSweep(to = node.newAddress()) {
  const inputs = [{ address: node.newAddress(), amountUnits: 5500n }];
  const txid = await node.send({ inputs, outputs: [{ address: to, amountUnits: 5000n }] });
  await node.send({ inputs: [{ txid, vout: 0 }], outputs: [{ address: node.newAddress(), amountUnits: 4500n }] });
  return txid;
}

const altering = (name, fields) => (call, reply) =>
  call.method === name ? { result: { ...reply.result, ...fields } } : null;
const syncing = altering("getblockchaininfo", { initialblockdownload: true, headers: 900_000 });

describe("a transaction", () => {
  test("in the mempool is read with its fee, though its parent is unmined too", async () => {
    const [from, to] = [node.newAddress(), node.newAddress()];
    const txid = await node.send(
      { inputs: [{ address: from, amountUnits: 10_000_003n }], outputs: [{ address: to, amountUnits: 9_999_001n }] },
      PENDING,
    );
    expect(await (await connect()).lookUpTxid(txid)).toMatchObject({
      block: null,
      reading: { movements: [{ from, to, units: 9_999_001n }], fees: [{ from, units: 1002n }] },
    });
  });

  test.each([
    ["in the mempool", PENDING, null],
    ["in a block", {}, { depth: 1 }],
  ])("that was replaced %s leads to its replacement", async (_, inclusion, block) => {
    const txid = await pay(undefined, PENDING);
    const { inputs } = (await (await connect()).lookUpTxid(txid)).reading;
    const by = await node.replace(txid, {}, inclusion);
    expect(await (await connect()).lookUpTxid(txid, { inputs })).toMatchObject({ kind: "replaced", by, block });
  });

  test("that was evicted is absent, but not while the node is loading its mempool", async () => {
    const txid = await pay(undefined, PENDING);
    const { lookUpTxid, methods } = await connect();
    const { inputs } = (await lookUpTxid(txid)).reading;
    await node.evict(txid);
    expect((await lookUpTxid(txid, { inputs })).kind).toBe("absent");
    expect(methods()).not.toContain("getblock");
    const starting = await connect(altering("getmempoolinfo", { loaded: false }));
    expect((await starting.lookUpTxid(txid, { inputs })).kind).toBe("unsure");
  });

  test("that a reorg has moved is read from its new block", async () => {
    const to = node.newAddress();
    const txid = await pay(to);
    const { lookUpTxid, poolNode } = await connect();
    const { head } = await poolNode.fetchView([]);
    expect(await poolNode.read((reader) => reader.searchBlock(head, [], (each) => each === to))).toEqual([txid]);
    await node.reorg(1);
    expect(await lookUpTxid(txid)).toMatchObject({ kind: "found", block: null });
    const { hash } = await node.mine();
    expect(await lookUpTxid(txid)).toMatchObject({ kind: "found", block: { hash } });
  });

  test("that is deep and spent is found in its block, and each block is listed once for all searches", async () => {
    const txid = await payAndSweep();
    await node.mine(120);
    const { lookUpTxid, methods } = await connect();
    expect((await lookUpTxid(txid)).block.depth).toBe(122);
    expect((await lookUpTxid(NEVER_SENT)).kind).toBe("absent");
    expect((await lookUpTxid("cd".repeat(32))).kind).toBe("absent");
    expect(methods().filter((method) => method === "getblock")).toHaveLength((await node.head()).number);
  });

  test("is not absent for a node that is in its first download, or still starting", async () => {
    expect(await (await connect(syncing)).lookUpTxid(NEVER_SENT)).toMatchObject({
      kind: "failed",
      error: expect.stringMatching(/still downloading the chain, and is at block \d+ of 900000/),
    });
    const starting = await connect(() => refusal(-28));
    expect(await starting.lookUpTxid(NEVER_SENT)).toMatchObject({ error: expect.stringMatching(/is still starting$/) });
  });
});

describe("balances", () => {
  test("take one scan, and then follow payments, spends and reorgs", async () => {
    const [one, other] = [node.newAddress(), node.newAddress()];
    const txid = await pay(one);
    const { expectUnits, methods } = await connect();
    await expectUnits(one, other).toEqual([5000n, 0n]);
    await node.send({ inputs: [{ txid, vout: 0 }], outputs: [{ address: other, amountUnits: 4499n }] });
    await expectUnits(one, other).toEqual([0n, 4499n]);
    // It goes below the block of the scan.
    await node.reorg(2, { drop: true });
    await expectUnits(one, other).toEqual([0n, 0n]);
    await node.resend(txid);
    await expectUnits(one, other).toEqual([5000n, 0n]);
    expect(methods().filter((method) => method === "scantxoutset")).toHaveLength(1);
  });

  test.each([
    ["is busy with another", () => refusal(-8)],
    ["aborts", ({ result }) => ({ result: { ...result, success: false, unspents: [] } })],
    ["is slow at", () => new Promise(() => {})],
  ])("are unknown while the node %s scan, and the mempool is still seen", async (_, change) => {
    const to = node.newAddress();
    await pay(to);
    const txid = await pay(to, PENDING);
    const { balances } = await connect(({ method }, reply) => (method === "scantxoutset" ? change(reply) : null));
    expect(await balances(to)).toMatchObject({ units: [null], unmined: [txid] });
  });

  test("cost two calls while nothing changes, for any number of addresses", async () => {
    const addresses = Array.from({ length: 500 }, () => node.newAddress());
    await pay(addresses[0], PENDING);
    const { balances, expectUnits, proxy, methods } = await connect();
    await expectUnits(...addresses).not.toContain(null);
    proxy.requests.length = 0;
    expect((await balances(...addresses)).unmined).toHaveLength(1);
    expect(methods().sort()).toEqual(["getblockchaininfo", "getrawmempool"]);
  });
});

describe("doctor", () => {
  async function troubles(change, keys) {
    const { proxy } = await connect(change);
    const abilities = await probeChain(chainOf(core.endpoint(proxy.url), keys), outside.call, []);
    return abilities.flatMap(({ grade, found }) => (grade === "able" ? [] : `${grade}: ${found}`));
  }

  test.each([
    ["as it should be", null, {}, []],
    ["in its first download", syncing, {}, [/^lacking.*still downloading/]],
    ["too old", altering("getnetworkinfo", { version: 240_100 }), {}, [/^lacking: is version 24/]],
    ["without a mempool", altering("getnetworkinfo", { localrelay: false }), {}, [/^limited: has no mempool/]],
    ["short of blocks", altering("getblockchaininfo", { pruneheight: 2 }), {}, [/^limited: keeps its last/]],
    ["with no watcher to lean on", null, { scan: false }, [/^limited: has no txindex/]],
  ])("tells of a node that is %s", async (_, change, keys, expected) => {
    expect(await troubles(change, keys)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test("names a call that the node forbids", async () => {
    const { proxy } = await connect();
    proxy.intercept = ({ body }) => (body.includes("scantxoutset") ? { status: 403 } : null);
    expect(await probeChain(chainOf(core.endpoint(proxy.url)), outside.call, [])).toContainEqual(
      expect.objectContaining({ grade: "lacking", found: expect.stringMatching(/forbids scantxoutset/) }),
    );
  });
});

describe("the password", () => {
  test("is in no error when the node refuses it, or something else answers", async () => {
    const wrong = createNodePool(
      chainOf({ url: node.url.replace(CORE_LOGIN.password, NODE_KEY), api: "core" }),
      outside.call,
    );
    await expect(wrong.nodes[0].fetchView([])).rejects.toThrow(
      /^127.0.0.1:\d+ refused the user and password in its URL$/,
    );
    const { proxy, poolNode } = await connect();
    proxy.intercept = () => ({ status: 400, body: NODE_KEY });
    await expect(poolNode.fetchView([])).rejects.toThrow(/^127.0.0.1:\d+ answered 400, but not as Bitcoin Core does$/);
  });

  test.each(["123/abc", "123?abc", "#abc", "123\\abc"])("%s is refused, since it would pass for a host", (password) => {
    const rpc = { url: `http://shop:${password}@127.0.0.1:8332`, api: "core" };
    const { issues } = chainsConfig.safeParse({ bitcoin: { rpc } }).error;
    expect(issues).toMatchObject([{ path: ["bitcoin", "rpc", 0, "url"], message: expect.stringMatching(/%2F/) }]);
    expect(JSON.stringify(issues)).not.toContain("abc");
  });
});

describe("a pruned block", () => {
  let before;
  let to;
  let unspent;
  let swept;

  beforeAll(async () => {
    [before, to] = [await node.head(), node.newAddress()];
    [unspent, swept] = [await pay(), await payAndSweep(to)];
    await node.prune();
  });

  test("leaves its transactions unread, and never absent", async () => {
    const { lookUpTxid } = await connect();
    expect(await lookUpTxid(unspent)).toMatchObject({
      kind: "failed",
      error: expect.stringMatching(/has pruned.*Esplora/),
    });
    expect((await lookUpTxid(swept)).kind).toBe("unsure");
  });

  test("does not keep a transaction from being absent, once the watcher has read beyond it", async () => {
    const { lookUpTxid } = await connect();
    expect((await lookUpTxid(NEVER_SENT, { since: Date.now() + 2 * DAY_MS })).kind).toBe("absent");
  });

  test("does not keep a second node with an index from saying that a transaction is absent", async () => {
    const [plain, indexed] = [await connect(), await connect(altering("getindexinfo", { txindex: { synced: true } }))];
    const pool = createNodePool(chainOf([plain, indexed].map(({ proxy }) => core.endpoint(proxy.url))), outside.call);
    expect((await plain.lookUpTxid(NEVER_SENT)).kind).toBe("unsure");
    expect((await lookUp(pool, { txid: NEVER_SENT, inputs: [], acceptIncomplete: true })).kind).toBe("absent");
  });

  test("ends a search short of its range, and causes no backoff", async () => {
    const { poolNode } = await connect();
    const range = { after: mark(before), last: mark(await node.head()) };
    const { txids, reached } = await poolNode.read((reader) => reader.search(slotsOf(to), range, 10_000));
    expect([txids, reached > before.number]).toEqual([[], true]);
    const header = await poolNode.use((client) => client.header(before.number + 1));
    await expect(poolNode.use(({ reader }) => reader.searchBlock(header, [], () => true))).rejects.toThrow(
      /has pruned block/,
    );
    expect(poolNode.outage()).toBeNull();
  });

  test("keeps an address from counting as unused", async () => {
    const { pool } = await connect();
    await expect(isUsed(pool, to, before.time.getTime())).rejects.toThrow(/needs an Esplora node/);
    expect(await isUsed(pool, to, Date.now() + DAY_MS)).toBe(false);
  });
});

test("a chain is polled often, and without a budget, only if all its nodes are Core", () => {
  const own = { url: "http://127.0.0.1:8332", api: "core" };
  expect(chainOf([own])).toMatchObject({ pollIntervalMs: 10_000, watch: { slotsPerRound: 10_000 } });
  expect(chainOf([own, "http://127.0.0.1:3000"])).toMatchObject({
    pollIntervalMs: 50_000,
    watch: { slotsPerRound: 4 },
  });
  expect(chainsConfig.safeParse({ bsc: { rpc: own } }).error.issues).toMatchObject([
    { message: "is for Bitcoin only" },
  ]);
});
