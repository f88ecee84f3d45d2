import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DEPTH, FAMILIES } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { CHAINS, prepareScannedShop } from "./rig/scanned-shop.fixture.ts";

const BLOCK_READS = /eth_getBlockByNumber.*true|"detail":true|\/txs\//;
const rpcAnswer = (answer) => ({ body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...answer }) });

let shop;
let reconciler;
beforeAll(async () => {
  shop = await prepareScannedShop();
  reconciler = await shop.startReconciler();
});
afterAll(() => shop.stop());

async function deposit(chain, fields = {}) {
  const wish = {
    chain,
    address: shop.on[chain].node.newAddress(),
    kind: "deposit",
    reference: randomUUID(),
    ...fields,
  };
  await shop.client.addresses.register([wish]);
  return wish.address;
}

async function pay(chain, to, fields = {}) {
  const { node, payment } = shop.on[chain];
  const txid = await node.pay(payment(to, "1", fields));
  await node.mine(DEPTH - 1);
  return txid;
}

async function expectCreditedOnce(txid) {
  await shop.expectPayments(txid).toMatchObject([{ status: "confirmed" }]);
  expect(await shop.entriesOf(txid)).toHaveLength(1);
}

const failing = async () =>
  (await shop.client.status()).alerts.filter(({ name }) => name === "reconciler_failing").map(({ subject }) => subject);
const blockReads = (chain) => shop.fronts[chain].asked.filter(({ what }) => BLOCK_READS.test(what));

test("no node is asked while there is nothing to watch", async () => {
  const reportedAt = async () =>
    (await shop.client.status()).services.find(({ name }) => name === "reconciler")?.seen_at;
  await expect.poll(reportedAt).toBeDefined();
  const first = await reportedAt();
  await expect.poll(reportedAt).not.toBe(first);
  expect(CHAINS.flatMap((chain) => shop.fronts[chain].asked)).toEqual([]);
});

describe.each(CHAINS)("on %s", (chain) => {
  test("the first scan reaches back to when an address counts from, and no further", async () => {
    const { node, payment } = shop.on[chain];
    const address = node.newAddress();
    const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);
    const tooOld = await node.pay(payment(address, "1"), { time: hoursAgo(30) });
    const old = await node.pay(payment(address, "2"), { time: hoursAgo(20) });
    const older = node.newAddress();
    await node.mine(20, { time: hoursAgo(19) });
    const between = await node.pay(payment(older, "3"), { time: hoursAgo(18) });
    await node.mine(20, { time: hoursAgo(17) });
    await node.mine(DEPTH);
    await deposit(chain, { address, since: hoursAgo(24).toISOString() });
    await expectCreditedOnce(old);

    await deposit(chain, { address: older, since: hoursAgo(18.5).toISOString() });
    await expectCreditedOnce(between);
    await shop.expectPayments(tooOld).toEqual([]);
  });

  test("an invoice that no provider tells of is paid, as is one in the chain's coin", async () => {
    const invoice = await shop.on[chain].invoice({ amount: "1" });
    const inAsset = await pay(chain, invoice.address);
    const inCoin = await pay(chain, await deposit(chain), { token: undefined, amountUnits: 10n ** 15n });
    await Promise.all([inAsset, inCoin].map(expectCreditedOnce));
    await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
  });

  test("an address that is heard of after its payment was scanned costs no block a second read", async () => {
    const address = shop.on[chain].node.newAddress();
    const txid = await pay(chain, address);
    await shop.caughtUp(chain);
    const before = blockReads(chain).length;
    await deposit(chain, { address });
    await expectCreditedOnce(txid);
    expect(blockReads(chain)).toHaveLength(before);
  });

  test("money that leaves an address is booked", async () => {
    const from = await deposit(chain, { kind: "treasury" });
    const txid = await pay(chain, shop.on[chain].node.newAddress(), { from });
    await expect
      .poll(async () => (await all(shop.client.transfers.list())).filter((transfer) => transfer.txid === txid))
      .toMatchObject([{ direction: "out", status: "confirmed" }]);
  });

  test("a reorg that adds a payment to scanned heights is made good", async () => {
    const { node, payment } = shop.on[chain];
    const to = await deposit(chain);
    await node.mine(4);
    await shop.caughtUp(chain);
    let resume;
    const paused = new Promise((resolve) => {
      resume = resolve;
    });
    shop.fronts[chain].meddle = () => paused;
    // The payment lands where an empty block was, and the chain ends as high as before.
    await node.rollBack(4);
    const txid = await node.pay(payment(to, "1", { token: undefined, amountUnits: 10n ** 15n }));
    await node.mine(3);
    resume(null);
    await expectCreditedOnce(txid);
  });

  test("a payment that a lagging node left out is found by a later scan", async () => {
    const front = shop.fronts[chain];
    const to = await deposit(chain);
    await shop.caughtUp(chain);
    const fromIt = `"fromBlock":"0x${((await shop.on[chain].node.head()).number + 1).toString(16)}"`;
    const firstRead = { ethereum: fromIt, tron: "infobyblocknum", bitcoin: "/txs/" }[chain];
    const lies = [chain === "ethereum" ? rpcAnswer({ result: [] }) : { body: "[]" }];
    front.meddle = (what) => what.includes(firstRead) && lies.pop();
    const txid = await pay(chain, to);
    await expectCreditedOnce(txid);
    expect(lies).toEqual([]);
  });
});

test("logs that were missing on the second look too are found once they are final", async () => {
  const { node, payment } = shop.on.ethereum;
  const front = shop.fronts.ethereum;
  const to = await deposit("ethereum");
  front.meddle = (what) => what.includes("eth_getLogs") && rpcAnswer({ result: [] });
  const txid = await node.pay(payment(to, "1"));
  const upToIt = `"toBlock":"0x${(await node.head()).number.toString(16)}"`;
  await expect.poll(() => front.asked.filter(({ what }) => what.includes(upToIt)).length).toBeGreaterThanOrEqual(2);
  front.meddle = null;
  await shop.expectPayments(txid).toEqual([]);
  await node.mine(70);
  await expectCreditedOnce(txid);
});

test("coin that a contract sends is found, and spam is not", async () => {
  for (const chain of ["ethereum", "tron"]) {
    const { node, payment } = shop.on[chain];
    const to = await deposit(chain);
    const unlisted = await node.placeToken({ decimals: 6 });
    const spam = [await node.pay(payment(to, "0")), await node.pay(payment(to, "5", { token: unlisted }))];
    const txid = await node.payFromExchange([{ to, amountUnits: 10n ** 15n }]);
    await node.mine(DEPTH);
    await expectCreditedOnce(txid);
    expect(await shop.sql`select txid from transactions where txid in ${shop.sql(spam)}`).toEqual([]);
  }
});

test("a refused range shrinks, rests no node, and grows again", async () => {
  const front = shop.fronts.ethereum;
  const sizeOf = (what) => {
    const [, from, to] = /"fromBlock":"(\w+)","toBlock":"(\w+)"/.exec(what) ?? [];
    return from ? Number(to) - Number(from) + 1 : 0;
  };
  const to = await deposit("ethereum");
  const minedAtOnce = async (blocks, meddle) => {
    const mining = shop.on.ethereum.node.mine(blocks).then(() => pay("ethereum", to));
    front.meddle = (what) => mining.then(() => meddle(what));
    const start = front.asked.length;
    await expectCreditedOnce(await mining);
    return front.asked.slice(start).map(({ what }) => what);
  };

  const refusal = rpcAnswer({ error: { code: -32005, message: "query returned more than 10000 results" } });
  const asked = await minedAtOnce(20, (what) => sizeOf(what) > 2 && refusal);
  expect(Math.max(...asked.map(sizeOf))).toBeGreaterThan(2);
  // A node that has rested is asked for its network again.
  expect(asked.filter((what) => what.includes("eth_chainId"))).toEqual([]);
  expect((await minedAtOnce(200, () => null)).map(sizeOf)).toContain(16);
});

test("a failing node keeps the cursor where it is and raises an alert, and one that hangs delays no other", async () => {
  const addresses = await Promise.all(CHAINS.map((chain) => deposit(chain)));
  await Promise.all(CHAINS.map(shop.caughtUp));
  const cursors = await Promise.all(CHAINS.map(shop.scannedOf));
  for (const chain of CHAINS) {
    const faults = [{ status: 429, headers: { "retry-after": "1" } }, { status: 503 }];
    shop.fronts[chain].asked.length = 0;
    shop.fronts[chain].meddle = () => faults.shift() ?? { body: "<!doctype html><p>Checking your browser" };
  }
  const txids = await Promise.all(CHAINS.map((chain, index) => pay(chain, addresses[index])));
  await expect.poll(async () => (await failing()).sort()).toEqual(CHAINS.toSorted());
  expect(await Promise.all(CHAINS.map(shop.scannedOf))).toEqual(cursors);
  for (const chain of CHAINS) {
    const [refused, next] = shop.fronts[chain].asked;
    expect(next.at - refused.at).toBeGreaterThanOrEqual(990);
    shop.fronts[chain].meddle = null;
  }

  let hung = 0;
  shop.fronts.tron.meddle = () => (hung++ === 0 ? new Promise(() => {}) : null);
  await Promise.all([txids[0], txids[2]].map(expectCreditedOnce));
  await shop.expectPayments(txids[1]).toEqual([]);
  await expectCreditedOnce(txids[1]);
  await expect.poll(failing).toEqual([]);
});

test("a restart goes on from the cursor, and looks back for an address that came meanwhile", async () => {
  const early = CHAINS.map((chain) => shop.on[chain].node.newAddress());
  const before = await Promise.all(CHAINS.map((chain, index) => pay(chain, early[index])));
  const known = await Promise.all(CHAINS.map((chain) => deposit(chain)));
  await Promise.all(CHAINS.map((chain) => shop.on[chain].node.mine()));
  await Promise.all(CHAINS.map(shop.caughtUp));
  await reconciler.stop();
  await shop.settled();
  for (const chain of CHAINS) shop.fronts[chain].asked.length = 0;

  const meanwhile = await Promise.all(CHAINS.map((chain, index) => pay(chain, known[index])));
  reconciler = await shop.startReconciler();
  await Promise.all(meanwhile.map(expectCreditedOnce));
  await Promise.all(CHAINS.map(shop.caughtUp));
  expect(CHAINS.map((chain) => blockReads(chain).length)).toEqual([DEPTH, DEPTH, DEPTH]);

  await reconciler.stop();
  await Promise.all(CHAINS.map((chain, index) => deposit(chain, { address: early[index] })));
  reconciler = await shop.startReconciler();
  await Promise.all(before.map(expectCreditedOnce));
});

test.each(CHAINS)("%s that is reset to a shorter chain is scanned again", async (chain) => {
  const to = await deposit(chain);
  const fresh = await FAMILIES[chain].start();
  onTestFinished(() => fresh.stop());
  const txid = await fresh.pay(shop.on[chain].payment(to, "1"), { time: new Date(Date.now() + 2000) });
  shop.fronts[chain].target = fresh.url;
  await expect.poll(() => shop.sql`select txid from transactions where txid = ${txid}`).toHaveLength(1);
});
