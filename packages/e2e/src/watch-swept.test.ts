// Money that arrives and is swept to an unregistered address between two readings leaves every balance as it was.

import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { DEPTH } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { CHAINS, prepareFrontedShop } from "./rig/fronted-shop.fixture.ts";

let shop;
let watcher;
const startWatching = async () => (watcher = await shop.startWatching({ poll_interval: "100ms" }));
beforeAll(async () => {
  shop = await prepareFrontedShop();
  await startWatching();
});
afterAll(() => shop.stop());

async function deposit(chain) {
  const address = shop.on[chain].node.newAddress();
  await shop.client.addresses.register([{ chain, address, kind: "deposit", reference: randomUUID() }]);
  await expect.poll(() => shop.sql`select from holdings where lower(address) = lower(${address})`).not.toEqual([]);
  return address;
}

/** Both are in one block. On Tron the address has no TRX, so the sweep runs on lent energy and costs it no fee. */
async function payAndSweep(chain, address) {
  const { node, payment } = shop.on[chain];
  const paid = await node.pay(payment(address, "1"), { pending: true });
  const swept = await node.pay(payment(node.newAddress(), "1", { from: address }));
  await node.mine(DEPTH);
  return { paid, swept };
}

async function expectBooked({ paid, swept }) {
  await shop.expectPayments(paid).toMatchObject([{ status: "confirmed", amount_credited: "1" }]);
  expect(await shop.entriesOf(paid)).toHaveLength(1);
  await expect
    .poll(async () => (await all(shop.client.transfers.list())).filter(({ txid }) => txid === swept))
    .toMatchObject([{ direction: "out", status: "confirmed" }]);
}

const callsAbout = (text) => shop.fronts.tron.asked.filter(({ what }) => what.includes(text)).length;

function changeTron(quirks) {
  const before = { ...shop.on.tron.node.quirks };
  Object.assign(shop.on.tron.node.quirks, quirks);
  onTestFinished(() => void Object.assign(shop.on.tron.node.quirks, before));
}

test("it is credited once on every chain", async () => {
  const addresses = await Promise.all(CHAINS.map(deposit));
  const txids = await Promise.all(CHAINS.map((chain, index) => payAndSweep(chain, addresses[index])));
  await Promise.all(txids.map(expectBooked));
});

test("on Tron, each payment that was swept during downtime is found, and is read only once", async () => {
  const address = await deposit("tron");
  await watcher.stop();
  const txids = [await payAndSweep("tron", address), await payAndSweep("tron", address)];
  await shop.on.tron.node.mine(200);
  await startWatching();
  await Promise.all(txids.map(expectBooked));

  const searches = () => callsAbout(`${address}/transactions/trc20`);
  const before = { searches: searches(), reads: callsAbout(txids[0].paid) };
  await expect.poll(searches).toBeGreaterThan(before.searches + 1);
  expect(callsAbout(txids[0].paid)).toBe(before.reads);
});

test.each([
  ["has no index", { hasIndex: false }],
  ["has an index that is behind", { indexLagBlocks: 1000 }],
])("it is found on a Tron node that %s", async (_, quirks) => {
  const address = await deposit("tron");
  await watcher.stop();
  changeTron(quirks);
  const txids = await payAndSweep("tron", address);
  await shop.on.tron.node.mine(100);
  await startWatching();
  await expectBooked(txids);
});

test("a Tron node that can't say what an address has sent raises an alert", async () => {
  onTestFinished(() => {
    shop.fronts.tron.meddle = null;
  });
  await deposit("tron");
  shop.fronts.tron.meddle = (what) => what.includes("/getaccount") && { status: 503 };
  await expect
    .poll(async () => (await shop.client.status()).alerts)
    .toContainEqual(
      expect.objectContaining({ name: "watcher_behind", subject: "tron", detail: expect.stringContaining("past") }),
    );
});
