import { createNodePool, lookUp } from "@hookledger/chains";
import { chainsConfig } from "@hookledger/chains/config";
import { createLogger } from "@hookledger/runtime";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { alertsOf } from "./chain-health.ts";
import { followBlocks } from "./follow-blocks.ts";
import { followOpenWork } from "./open-work.ts";
import { withFailover } from "./watch/failover.ts";

// Hours pass here in a moment, so the clock, the nodes and the ledger's list are all scripted.
vi.mock("./open-work.ts", () => ({ followOpenWork: vi.fn(() => ({ stop: async () => {} })) }));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const logger = createLogger("silent");
const [POLL_MS, HOUR_MS] = [12_000, 3_600_000];
const inEpochs = (blocks) => (head) => (Math.floor(head / blocks) - 2) * blocks;
const ETHEREUM = { blockMs: 12_000, finalized: inEpochs(32) };
const ARBITRUM = { blockMs: 250, finalized: inEpochs(1536) };
const BSC = { blockMs: 450, finalized: (head) => head - 2 };
const hex = (number) => `0x${number.toString(16)}`;
const hashOf = (number, fork = "0") => `0x${fork}${number.toString(16).padStart(63, "0")}`;

/** Each node shows the chain's head, unless it has `stoppedAt` one, and has other blocks above `forkAt`. */
function following({ blockMs, finalized }, { nodes: count = 1, isWatched = true, everyHead = false, offMs = 0 } = {}) {
  const genesis = Date.now() - 100_000 * blockMs;
  const nodes = Array.from({ length: count }, () => ({ calls: 0, stoppedAt: Infinity, forkAt: Infinity, finalized }));
  const headOf = (node) => Math.min(node.stoppedAt, Math.floor((Date.now() - genesis) / blockMs));
  const timeOf = (number) => Math.floor((genesis + number * blockMs - offMs) / 1000) * 1000;

  function answer(node, { method, params: [first] }) {
    const hashAt = (number) => hashOf(number, number > node.forkAt ? "f" : "0");
    if (method === "eth_chainId") return "0x1";
    if (method === "eth_call") return hashOf(6);
    if (method === "eth_getTransactionReceipt") {
      const mined = { blockNumber: hex(Number(first)), blockHash: hashAt(Number(first)), transactionHash: first };
      const cost = { gasUsed: "0x0", effectiveGasPrice: "0x0" };
      return { ...mined, ...cost, status: "0x0", from: `0x${"1".repeat(40)}`, to: null, logs: [] };
    }
    const number = { latest: headOf(node), finalized: node.finalized(headOf(node)) }[first];
    const height = number === undefined ? Number(first) : number;
    if (height === null || height > headOf(node)) return null;
    const timestamp = hex(timeOf(height) / 1000);
    return { number: hex(height), hash: hashAt(height), parentHash: hashAt(height - 1), timestamp };
  }

  const [chain] = chainsConfig.parse({ ethereum: { rpc: nodes.map((_, index) => `http://127.0.0.1/${index}`) } });
  const pool = createNodePool(chain, async ({ url, body }) => {
    const [node, request] = [nodes[url.at(-1)], JSON.parse(body)];
    if (request.method === "eth_getBlockByNumber") node.calls++;
    return { status: 200, text: JSON.stringify({ result: answer(node, request) }) };
  });
  const facts = [];
  const writer = { write: (fact) => facts.push({ ...fact, at: Date.now() }) };
  onTestFinished(followBlocks({ logger }, pool, writer, () => everyHead).stop);
  const { listed } = followOpenWork.mock.lastCall[2];
  const noteHead = () => pool.noteHead({ number: headOf(nodes[0]), time: timeOf(headOf(nodes[0])) });
  if (isWatched) setInterval(noteHead, POLL_MS);

  /** Reads a payment of a few seconds ago, and has its block followed. */
  async function pay(awaitedDepth = null, node = nodes[0]) {
    const number = headOf(node) - Math.floor(5000 / blockMs);
    const { block } = await lookUp(pool, { txid: hashOf(number), inputs: [], acceptIncomplete: false });
    if (block) listed({ hash: block.hash, number, final: block.final, awaitedDepth });
    return block;
  }

  function finalAt({ number }) {
    let head = number;
    while (finalized(head) < number) head++;
    return genesis + head * blockMs;
  }
  return { pool, nodes, facts, pay, finalAt, head: () => headOf(nodes[0]) };
}

const pass = vi.advanceTimersByTimeAsync;

test.each([
  ["Ethereum", ETHEREUM],
  ["Arbitrum", ARBITRUM],
  ["BSC", BSC],
])("on %s, 500 payments a day are checked and followed to finality in 5,100 calls, and promptly", async (_, pace) => {
  const { nodes, facts, pay, finalAt } = following(pace);
  const blocks = [];
  for (let index = 0; index < 125; index++) {
    // Uneven gaps, of 173 s on average.
    await pass(20_000 + ((index * 7919) % 306) * 1000);
    blocks.push(await pay());
  }
  expect(nodes[0].calls * 4).toBeLessThan(5100);
  await pass(HOUR_MS / 2);
  const delays = blocks.map(
    (block) => facts.find(({ hash, final }) => hash === block.hash && final).at - finalAt(block),
  );
  delays.sort((one, other) => one - other);
  expect(delays[62]).toBeLessThanOrEqual(POLL_MS);
  expect(delays.at(-1)).toBeLessThanOrEqual(11 * POLL_MS);
});

test.each([
  [true, 250],
  [false, 700],
])(
  "with nothing open (watched: %s), a day takes under %i calls, a spare fewer, and raises no alert",
  async (isWatched, most) => {
    const { pool, nodes } = following(ETHEREUM, { nodes: 2, isWatched });
    for (let minute = 0; minute < 720; minute++) {
      await pass(60_000);
      expect(alertsOf(pool, false, [], Date.now())).toEqual([]);
    }
    expect(nodes[0].calls * 2).toBeLessThan(most);
    expect(nodes[1].calls).toBeLessThan(nodes[0].calls / 2);
  },
);

test.each([true, false])("a depth is reported within a poll of its block (watched: %s)", async (isWatched) => {
  const { facts, pay } = following(ETHEREUM, { isWatched });
  await pass(60_000);
  const { time } = await pay(15);
  await pass(20 * POLL_MS);
  expect(facts).toMatchObject([{ type: "block.deepened", depth: 15 }]);
  expect(facts[0].at - (time + 14 * POLL_MS)).toBeLessThanOrEqual(POLL_MS + 1000);
});

test("finality that has halted is asked about less and less, and is noticed when it goes on", async () => {
  const { nodes, facts, pay } = following(BSC);
  await pass(60_000);
  const { number } = await pay();
  nodes[0].finalized = () => number - 1;
  await pass(HOUR_MS);
  expect(nodes[0].calls).toBeLessThan(200);
  nodes[0].finalized = BSC.finalized;
  await pass(11 * POLL_MS);
  expect(facts).toMatchObject([{ final: true }]);
});

test("a head that is wanted at each poll costs one call while it stands", async () => {
  const { nodes } = following({ ...ETHEREUM, blockMs: 600_000 }, { everyHead: true, isWatched: false });
  await pass(100 * POLL_MS);
  expect(nodes[0].calls).toBeGreaterThanOrEqual(100);
  expect(nodes[0].calls).toBeLessThan(105);
});

test("a spare that was last asked long ago still keeps a short fork from reversing or crediting", async () => {
  const { nodes, facts, pay, head } = following(ETHEREUM, { nodes: 2 });
  await pass(20 * POLL_MS);
  const { number } = await pay();
  await pass(3 * POLL_MS);
  Object.assign(nodes[0], { forkAt: number - 1, stoppedAt: head() });
  await pass(11 * POLL_MS);
  expect(facts).toEqual([]);

  const other = following(ETHEREUM, { nodes: 2 });
  await pass(20 * POLL_MS);
  Object.assign(other.nodes[0], { forkAt: other.head() - 1, stoppedAt: other.head() });
  await pass(2 * POLL_MS);
  expect((await other.pay()).hash).toBe(hashOf(other.head()));
});

test.each([
  ["has stopped", (node, head) => Object.assign(node, { stoppedAt: head })],
  ["reports no finality", (node) => Object.assign(node, { finalized: () => null })],
])("a block is followed through the spare when the first node %s", async (_, fail) => {
  const { nodes, facts, pay, finalAt, head } = following(ETHEREUM, { nodes: 2 });
  fail(nodes[0], head() + 5);
  await pass(5 * POLL_MS);
  const block = await pay();
  await pass(HOUR_MS / 2);
  expect(facts).toMatchObject([{ final: true }]);
  expect(facts[0].at - finalAt(block)).toBeLessThanOrEqual(11 * POLL_MS);
});

test.each([
  [180_000, 180_000, /1[89]\d s ahead/],
  [-180_000, undefined, /1[678]\d s behind/],
])(
  "a clock that is %i ms off is put on the block where it is ahead, and raises an alert",
  async (offMs, least, words) => {
    const { pool, pay } = following(ETHEREUM, { offMs });
    await pass(2 * POLL_MS);
    const { clockAheadMs } = await pay();
    expect(clockAheadMs && Math.min(clockAheadMs, least)).toBe(least);
    expect(alertsOf(pool, false, [], Date.now())).toMatchObject([
      { name: "clock_differs", detail: expect.stringMatching(words) },
    ]);
  },
);

test.each([true, false])(
  "a head that stands still is a stall, and no fault of the clock (watched: %s)",
  async (isWatched) => {
    const { pool, nodes, head } = following(ETHEREUM, { isWatched });
    nodes[0].stoppedAt = head() + 3;
    await pass(16 * 60_000);
    expect(alertsOf(pool, false, [], Date.now())).toMatchObject([{ name: "chain_stalled" }]);
    expect(pool.clockAheadMs()).toBe(0);
  },
);

test("a clock that is ahead is measured where nothing is watched, and the head is seldom asked for", async () => {
  const { pool } = following(ETHEREUM, { isWatched: false, offMs: 180_000 });
  await pass(HOUR_MS);
  expect(pool.clockAheadMs()).toBeGreaterThanOrEqual(180_000);
});

test("the watcher keeps to the first node, however old its view, until that node has fallen behind", async () => {
  const { pool, nodes, head } = following(ETHEREUM, { nodes: 2 });
  async function nodeInUse() {
    const before = nodes.map(({ calls }) => calls);
    await withFailover(pool).header(1);
    return nodes.findIndex(({ calls }, index) => calls > before[index]);
  }
  await pass(15 * 60_000);
  await pool.nodes[1].fetchView([]);
  expect(await nodeInUse()).toBe(0);
  nodes[0].stoppedAt = head();
  await pass(8 * 60_000);
  expect(await nodeInUse()).toBe(1);
});
