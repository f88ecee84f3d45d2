import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { DEPTH, prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";

const FAILED_LIST = /GET .*failed/;

let shop;
let ethereum;
let config;
let ledger;
beforeAll(async () => {
  shop = await prepareChainShop(["ethereum"], {
    source: ({ apiKey, url }) => ({ api_key: apiKey, api_url: url, request_budget: 2_000_000 }),
    reconciler: { interval: "100ms" },
  });
  ({ config } = shop);
  ethereum = shop.on.ethereum;
  ledger = await shop.start(["ledger", "confirmation"]);
});
afterEach(() => shop.provider.faults.clear());
afterAll(() => shop.stop());

async function start(services, changes = {}) {
  await shop.configure({ ...config, sources: { ethereum: { ...config.sources.ethereum, ...changes } } });
  const process = await shop.start(services);
  onTestFinished(() => process.stop());
  return process;
}

async function payUnheard(url = shop.hookUrl("ethereum")) {
  const invoice = await ethereum.invoice();
  const txid = await ethereum.node.pay(ethereum.payment(invoice.address, "100"));
  const { id } = shop.provider.miss({ txid, to: invoice.address, contractaddress: ethereum.token }, { url });
  return { invoice, txid, row: () => shop.provider.notifications().find((row) => row.id === id) };
}

async function deliveriesOf(txid) {
  await shop.settled();
  return (await all(shop.client.records.list({ source: "ethereum" }))).filter(({ body }) => body.includes(txid));
}

const sourceStatus = async () => (await shop.client.status()).sources[0];
const alerts = async () => (await shop.client.status()).alerts.filter(({ name }) => /reconciler|provider/.test(name));

async function afterRequests(count) {
  const before = shop.provider.requestCount();
  await expect.poll(shop.provider.requestCount).toBeGreaterThan(before + count);
}

test("three pages of failed notifications are each credited once, though the retries bring copies", async () => {
  const orders = [];
  for (let count = 0; count < 40; count++) orders.push(await payUnheard());
  await ethereum.node.mine(DEPTH);
  await start(["ingress", "reconciler"]);

  await expect.poll(() => orders.map(({ row }) => row().status)).toEqual(Array(40).fill("success"));
  await expect.poll(async () => (await all(shop.client.invoices.list({ status: "paid" }))).length).toBe(40);
  await shop.settled();
  const credited = (await all(shop.client.journal.list())).map(({ txid }) => txid);
  expect(credited.sort()).toEqual(orders.map(({ txid }) => txid).sort());
  expect(await all(shop.client.records.list({ source: "ethereum", outcome: "applied" }))).toHaveLength(40);
});

test("with ingress down, a row that keeps coming back is recorded once and asked for less and less", async () => {
  const { invoice, txid, row } = await payUnheard();
  await ethereum.node.mine(DEPTH);
  const first = await start(["reconciler"]);
  await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
  await expect.poll(() => row().attempts).toBeGreaterThan(3);
  await first.stop();

  await start(["reconciler"]);
  await afterRequests(10);
  expect(row().attempts).toBeLessThan(8);
  expect(await deliveriesOf(txid)).toMatchObject([{ origin: "reconciler" }]);
});

test.each([
  { kind: "status", status: 429, retryAfterSeconds: 1 },
  { kind: "status", status: 503 },
  { kind: "status", status: 401 },
  { kind: "html" },
])("a provider that answers %o raises an alert, which clears once the payment is found", async (fault) => {
  shop.provider.faults.add({ ...fault, times: Infinity, only: FAILED_LIST });
  const { txid } = await payUnheard();
  const reconciler = await start(["reconciler"]);
  await expect.poll(alerts).toMatchObject([{ name: "reconciler_failing", subject: "ethereum" }]);
  expect(await sourceStatus()).toMatchObject({ reconciled_at: null });

  shop.provider.faults.clear();
  await expect.poll(alerts).toEqual([]);
  expect(await deliveriesOf(txid)).toHaveLength(1);
  expect(reconciler.output()).not.toContain(shop.provider.apiKey);
});

test("the status shows every request across restarts, and a spent budget stops them", async () => {
  const used = shop.provider.requestCount();
  const held = await start(["reconciler"], { request_budget: 10 });
  await expect.poll(alerts).toMatchObject([{ name: "provider_limit", subject: "ethereum" }]);
  const { requests } = await sourceStatus();
  // A request that a stop cut short is counted, and may never have arrived.
  expect(requests).toEqual({ budget: 10, used: expect.toSatisfy((count) => count >= used && count < used + 10) });
  expect((await held.stop()).code).toBe(0);
  expect(shop.provider.requestCount()).toBe(used);
});

test("the count of requests is kept when the ledger stops first", async () => {
  async function uncounted() {
    await shop.settled();
    const [{ counted }] = await shop.sql`
      select coalesce(sum((value::jsonb ->> 'find')::int + (value::jsonb ->> 'upkeep')::int), 0)::int as counted
      from memos where scope like 'requests/%'`;
    return shop.provider.requestCount() - counted;
  }
  const before = await uncounted();
  const reconciler = await start(["reconciler"]);
  await afterRequests(3);
  await ledger.stop();
  await reconciler.stop();

  ledger = await shop.start(["ledger", "confirmation"]);
  // A request that the stop cuts off is counted, and may not have arrived.
  expect(await uncounted()).toBeLessThanOrEqual(before);
});
