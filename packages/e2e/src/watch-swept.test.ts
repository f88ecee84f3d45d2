// Money that arrives and is swept to an unregistered address between two readings leaves every balance as it was.

import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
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

/** By default both are in one block. On Tron the address has no TRX, so the sweep runs on lent energy and costs it no fee. */
async function payAndSweep(chain, address, { blocksBetween = 0 } = {}) {
  const { node, payment } = shop.on[chain];
  const paid = await node.pay(payment(address, "1"), { pending: true });
  if (blocksBetween > 0) await node.mine(blocksBetween);
  // As on a real chain, the sweep's block gets a time of its own.
  await sleep(5);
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

const expectAlert = (text) =>
  expect
    .poll(async () => (await shop.client.status()).alerts)
    .toContainEqual(expect.objectContaining({ name: "watcher_behind", detail: expect.stringContaining(text) }));

function meddleWithTron(meddle) {
  shop.fronts.tron.meddle = meddle;
  onTestFinished(() => {
    shop.fronts.tron.meddle = null;
  });
}

function changeTron(quirks) {
  const before = { ...shop.on.tron.node.quirks };
  Object.assign(shop.on.tron.node.quirks, quirks);
  onTestFinished(() => void Object.assign(shop.on.tron.node.quirks, before));
}

test("a swept payment is credited once on every chain", async () => {
  const addresses = await Promise.all(CHAINS.map(deposit));
  const txids = await Promise.all(CHAINS.map((chain, index) => payAndSweep(chain, addresses[index])));
  await Promise.all(txids.map(expectBooked));
});

test("on Tron, each payment that was swept during downtime is found, and is read only once", async () => {
  const address = await deposit("tron");
  await watcher.stop();
  const txids = [await payAndSweep("tron", address, { blocksBetween: 300 }), await payAndSweep("tron", address)];
  await shop.on.tron.node.mine(200);
  await startWatching();
  await Promise.all(txids.map(expectBooked));

  const searches = () => callsAbout(`${address}/transactions/trc20`);
  const before = { searches: searches(), reads: callsAbout(txids[0].paid) };
  await expect.poll(searches).toBeGreaterThan(before.searches + 1);
  expect(callsAbout(txids[0].paid)).toBe(before.reads);
});

test("without an index, the blocks before the sweep are read", async () => {
  const address = await deposit("tron");
  await watcher.stop();
  changeTron({ hasIndex: false });
  const txids = await payAndSweep("tron", address, { blocksBetween: 100 });
  await shop.on.tron.node.mine(300);
  await startWatching();
  await expectBooked(txids);
});

test("a second node's index is used where the first refuses the index's paths", async () => {
  const address = await deposit("tron");
  await watcher.stop();
  const txids = await payAndSweep("tron", address, { blocksBetween: 300 });
  meddleWithTron((what) => what.startsWith("/v1/") && { status: 403 });
  const tron = { ...shop.config.chains.tron, rpc: [shop.fronts.tron.url, shop.on.tron.node.url] };
  const config = { ...shop.config, chains: { ...shop.config.chains, tron } };
  watcher = await shop.start(["confirmation"], {
    file: await shop.configure(config, { file: `${shop.configFile}.2` }),
  });
  await expectBooked(txids);
});

test("a search that fails holds up no other address, raises an alert, and is made up later", async () => {
  const addresses = (await Promise.all([deposit("tron"), deposit("tron")])).sort();
  await watcher.stop();
  const [failing, other] = addresses;
  const missed = await payAndSweep("tron", failing);
  const found = await payAndSweep("tron", other);
  meddleWithTron((what) => what.includes(`${failing}/transactions/trc20`) && { status: 503 });
  await startWatching();
  await expectBooked(found);
  await expectAlert("answered 503");
  await shop.expectPayments(missed.paid).toEqual([]);

  await watcher.stop();
  await shop.settled();
  // As if hours had gone by, the pass no longer reaches back to the payment.
  const pass = JSON.stringify({ since: Date.now(), startedAt: Date.now(), after: "" });
  expect(await shop.sql`update memos set value = ${pass} where key = '!pass' returning key`).toHaveLength(1);
  await shop.on.tron.node.mine();
  meddleWithTron(null);
  await startWatching();
  await expectBooked(missed);
});

test("an index that is behind proves nothing", async () => {
  const address = await deposit("tron");
  changeTron({ indexLagBlocks: 1000 });
  const txids = await payAndSweep("tron", address);
  await expectAlert("index lacks the last transaction");
  shop.on.tron.node.quirks.indexLagBlocks = 0;
  await expectBooked(txids);
});

test("a node that does not serve accounts raises an alert", async () => {
  await deposit("tron");
  meddleWithTron((what) => what.includes("/getaccount") && { status: 404 });
  await expectAlert("/wallet/getaccount");
});
