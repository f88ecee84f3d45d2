import { startSnapex } from "@hookledger/sandbox";
import { afterAll, beforeAll, expect, test } from "vitest";
import { all, prepareDeployment } from "./rig/deployment.fixture.ts";

const UNHEARD = { deliver: false };
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const madeDaysAgo = (days) => ({ created_at: daysAgo(days), expires_at: daysAgo(days - 0.1) });

let shop;
let snapex;
let stuck;
let reconciler;

async function create(external_id, change = UNHEARD, environment = "live") {
  return (await snapex.createInvoice({ amount_usd: "25.50", external_id, environment }, change)).invoice.invoice_id;
}

const expectStatus = (reference) =>
  expect.poll(async () => (await all(shop.client.invoices.list({ reference }))).map(({ status }) => status));

async function afterRounds(rounds) {
  const before = snapex.requestCount();
  await expect.poll(snapex.requestCount).toBeGreaterThan(before + 3 * rounds);
  return shop.settled();
}

const old = {};
beforeAll(async () => {
  shop = await prepareDeployment();
  const rateLimit = { requests: 10_000, perMs: 60_000 };
  snapex = await startSnapex({ hookUrl: shop.hookUrl("shop"), retryScale: 0.0001, rateLimit });
  stuck = await startSnapex();
  stuck.faults.add({ kind: "hang", times: Infinity });
  const sourceOf = ({ secret, apiKey, url }) => ({
    ...{ provider: "snapex", secret, api_key: apiKey, api_url: url },
    ...{ since: daysAgo(3), requests_per_minute: 10_000 },
  });
  await shop.configure({ sources: { a: sourceOf(stuck), shop: sourceOf(snapex) }, reconciler: { interval: "100ms" } });

  for (const name of ["paid-before", "paid-after", "expired-before"])
    old[name] = await create(name, { ...UNHEARD, fields: madeDaysAgo(5) });
  await snapex.setStatus(old["paid-before"], "paid", { ...UNHEARD, fields: { paid_at: daysAgo(4) } });
  await snapex.setStatus(old["paid-after"], "paid", { ...UNHEARD, fields: { paid_at: daysAgo(2) } });
  await snapex.setStatus(old["expired-before"], "expired", UNHEARD);
  await shop.start(["ledger"]);
  reconciler = await shop.start(["reconciler"]);
});
afterAll(() => shop.stop().then(() => Promise.all([snapex.stop(), stuck.stop()])));

test("what counts is when an invoice was paid, not when it was made", async () => {
  await expectStatus("paid-after").toEqual(["paid"]);
  await afterRounds(2);
  expect((await all(shop.client.invoices.list())).map(({ reference }) => reference)).toEqual(["paid-after"]);

  await snapex.setStatus(old["expired-before"], "paid", UNHEARD);
  await expectStatus("expired-before").toEqual(["paid"]);
});

test("an invoice whose five attempts were all missed is found, as live or test money", async () => {
  for (const environment of ["live", "test"]) {
    const { answer } = await snapex.setStatus(await create(environment, {}, environment), "paid");
    expect(answer.ok).toBe(false);
    await expectStatus(environment).toEqual(["paid"]);
  }
  expect(await shop.subjectsOf("live")).toContain("payment.confirmed.snapex.usd");
  expect(await shop.subjectsOf("test")).toContain("test.payment.confirmed.snapex.usd");
});

test.each(["underpaid", "expired", "partially_paid"])("an invoice known as %s may still turn paid", async (status) => {
  const id = await create(status);
  await expectStatus(status).toEqual(["open"]);
  await snapex.setStatus(id, status, { ...UNHEARD, received: "5" });
  await expectStatus(status).toEqual([status]);
  await snapex.setStatus(id, "paid", UNHEARD);
  await expectStatus(status).toEqual(["paid"]);
});

test("one state by webhook and by the reconciler is one change, in either order", async () => {
  await shop.start(["ingress"]);
  const { event } = await snapex.setStatus(await create("read-first"), "paid", UNHEARD);
  await expectStatus("read-first").toEqual(["paid"]);
  expect((await snapex.send(event)).status).toBe(200);

  await reconciler.stop();
  await snapex.setStatus(await create("posted-first", {}), "paid");
  await expectStatus("posted-first").toEqual(["paid"]);
  reconciler = await shop.start(["reconciler"]);
  await afterRounds(2);

  for (const reference of ["read-first", "posted-first"]) {
    const subjects = (await shop.subjectsOf(reference)).filter((subject) => /paid|confirmed/.test(subject));
    expect(subjects.sort()).toEqual(["invoice.paid.snapex", "payment.confirmed.snapex.usd"]);
  }
});

test("pages of pending invoices are recorded once, and rounds in which nothing changes add nothing", async () => {
  for (let count = 0; count < 120; count++) await create(`pending-${count}`);
  await expect.poll(async () => (await all(shop.client.invoices.list({ status: "open" }))).length).toBe(120);
  const { log } = await afterRounds(1);
  expect((await afterRounds(15)).log).toEqual(log);
});

test("the source that hangs times out and raises an alert, and the other does not", async () => {
  await expect
    .poll(async () => (await shop.client.status()).alerts)
    .toEqual([{ name: "reconciler_failing", subject: "a", detail: expect.stringContaining("did not answer") }]);
  expect((await shop.client.status()).sources).toMatchObject([
    { name: "a", reconciled_at: null },
    { name: "shop", reconciled_at: expect.any(String), requests: null },
  ]);
});
