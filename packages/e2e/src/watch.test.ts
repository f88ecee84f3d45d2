import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DEPTH, FAMILIES } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { CHAINS, prepareFrontedShop } from "./rig/fronted-shop.fixture.ts";

const rpcAnswer = (answer) => ({ body: JSON.stringify({ jsonrpc: "2.0", id: 1, ...answer }) });

let shop;
let watcher;
beforeAll(async () => {
  shop = await prepareFrontedShop();
  watcher = await shop.startWatching();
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

const expectTransfers = (txid) =>
  expect.poll(async () => (await all(shop.client.transfers.list())).filter((transfer) => transfer.txid === txid));

const untilOpened = (address) =>
  expect.poll(() => shop.sql`select from holdings where address in (${address}, lower(${address}))`).not.toEqual([]);

const failing = async () =>
  (await shop.client.status()).alerts.filter(({ name }) => name === "watcher_behind").map(({ subject }) => subject);

test("no balance or block is read while there is nothing to watch", async () => {
  const reportedAt = async () =>
    (await shop.client.status()).services.find(({ name }) => name === "confirmation")?.seen_at;
  await expect.poll(reportedAt).toBeDefined();
  const first = await reportedAt();
  await expect.poll(reportedAt).not.toBe(first);
  const reads = /ca11bde0|eth_getLogs|eth_getBalance|aggregate|"detail":true|\/raw|\/address\//i;
  expect(CHAINS.flatMap((chain) => shop.fronts[chain].asked).filter(({ what }) => reads.test(what))).toEqual([]);
});

describe.each(CHAINS)("on %s", (chain) => {
  test("the search reaches back to when an address counts from, and no further", async () => {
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

  test("a payment that came just before its address was registered is credited", async () => {
    const address = shop.on[chain].node.newAddress();
    const txid = await pay(chain, address);
    await deposit(chain, { address });
    await expectCreditedOnce(txid);
  });

  test("money that leaves an address is booked", async () => {
    const from = await deposit(chain, { kind: "treasury" });
    // An empty sender would be funded in the same block, and its balance would never change.
    const funding = await pay(chain, from, { amountUnits: 10n ** 9n });
    await expectTransfers(funding).toMatchObject([{ direction: "in", status: "confirmed" }]);
    const txid = await pay(chain, shop.on[chain].node.newAddress(), { from });
    await expectTransfers(txid).toMatchObject([{ direction: "out", status: "confirmed" }]);
  });

  test("a reorg that adds a payment to heights that were read is made good", async () => {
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

  test("a payment that a lagging node left out is found by a later search", async () => {
    const front = shop.fronts[chain];
    const to = await deposit(chain);
    await untilOpened(to);
    const firstRead = { ethereum: "eth_getLogs", tron: "/v1/accounts", bitcoin: "/raw" }[chain];
    const lies = [
      { ethereum: rpcAnswer({ result: [] }), tron: { body: '{"data":[],"success":true,"meta":{}}' } }[chain] ?? {
        body: "",
      },
    ];
    front.meddle = (what) => what.includes(firstRead) && lies.pop();
    const txid = await pay(chain, to);
    await expectCreditedOnce(txid);
    expect(lies).toEqual([]);
  });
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

test("a failing node keeps the cursor where it is and raises an alert, and one that hangs delays no other", async () => {
  const addresses = await Promise.all(CHAINS.map((chain) => deposit(chain)));
  await Promise.all(CHAINS.map(shop.caughtUp));
  const cursors = await Promise.all(CHAINS.map(shop.scannedOf));
  const refusedAt = {};
  // A call can cross the refusal on its way. One that ignored Retry-After would come later, after the shortest backoff.
  const isAfterRefusal = (chain, at) => at > refusedAt[chain] + 200;
  onTestFinished(() => {
    for (const chain of CHAINS) shop.fronts[chain].meddle = null;
  });
  for (const chain of CHAINS) {
    const faults = [{ status: 503 }];
    let gathering;
    shop.fronts[chain].meddle = async () => {
      if (isAfterRefusal(chain, Date.now()))
        return faults.shift() ?? { body: "<!doctype html><p>Checking your browser" };
      // Several calls may be under way at once. They are refused together.
      gathering ??= sleep(500).then(() => (refusedAt[chain] = Date.now()));
      await gathering;
      return { status: 429, headers: { "retry-after": "1" } };
    };
  }
  const txids = await Promise.all(CHAINS.map((chain, index) => pay(chain, addresses[index])));
  await expect.poll(async () => (await failing()).sort()).toEqual(CHAINS.toSorted());
  expect(await Promise.all(CHAINS.map(shop.scannedOf))).toEqual(cursors);
  for (const chain of CHAINS) {
    const next = shop.fronts[chain].asked.find(({ at }) => isAfterRefusal(chain, at));
    expect(next.at - refusedAt[chain]).toBeGreaterThanOrEqual(990);
    shop.fronts[chain].meddle = null;
  }

  let hung = 0;
  // A check for sweeps could hang without holding up the payment.
  shop.fronts.tron.meddle = (what) => (!what.includes("/getaccount") && hung++ === 0 ? new Promise(() => {}) : null);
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
  await watcher.stop();
  await shop.settled();

  const meanwhile = await Promise.all(CHAINS.map((chain, index) => pay(chain, known[index])));
  watcher = await shop.startWatching();
  await Promise.all(meanwhile.map(expectCreditedOnce));
  await Promise.all(CHAINS.map(shop.caughtUp));

  await watcher.stop();
  await Promise.all(CHAINS.map((chain, index) => deposit(chain, { address: early[index] })));
  watcher = await shop.startWatching();
  await Promise.all(before.map(expectCreditedOnce));
});

test.each(CHAINS)("%s that is reset to a shorter chain is watched again", async (chain) => {
  await shop.on[chain].node.mine(150);
  const to = await deposit(chain);
  await untilOpened(to);
  const fresh = await FAMILIES[chain].start();
  onTestFinished(() => fresh.stop());
  const txid = await fresh.pay(shop.on[chain].payment(to, "1"), { time: new Date(Date.now() + 2000) });
  shop.fronts[chain].target = fresh.url;
  await expect.poll(() => shop.sql`select txid from transactions where txid = ${txid}`).toHaveLength(1);
});
