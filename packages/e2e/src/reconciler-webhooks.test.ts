import { startChaingateway } from "@hookledger/sandbox";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";

const PLAN_CAP = 4;

let shop;
let provider;
let ethereum;
beforeAll(async () => {
  shop = await prepareChainShop(["ethereum"], { policy: { watch_period: "0s" } });
  ethereum = shop.on.ethereum;
  await shop.start(["ledger", "confirmation", "ingress"]);
});
afterAll(() => shop.stop());
beforeEach(async () => {
  for (const { id } of await all(shop.client.invoices.list({ status: "open" }))) await shop.client.invoices.cancel(id);
  provider = await startChaingateway({ secret: shop.provider.secret, maxWebhooks: PLAN_CAP });
  return provider.stop;
});

async function startReconciler({ interval = "100ms", public_url = `${shop.urls.ingress}/`, ...keys } = {}) {
  const source = { ...shop.config.sources.ethereum, api_key: provider.apiKey, api_url: provider.url, ...keys };
  await shop.configure({
    ...shop.config,
    ingress: { public_url },
    sources: { ethereum: source },
    reconciler: { interval },
  });
  const process = await shop.start(["reconciler"]);
  onTestFinished(() => process.stop());
  return process;
}

async function addWebhook(fields) {
  const headers = { authorization: `Bearer ${provider.apiKey}`, "content-type": "application/json" };
  await fetch(`${provider.url}/ethereum/webhooks`, { method: "POST", headers, body: JSON.stringify(fields) });
}

const watched = () => provider.webhooks().map(({ to }) => to);
const lower = ({ address }) => address.toLowerCase();
const alerts = async () => (await shop.client.status()).alerts.filter(({ name }) => name === "provider_limit");
const subscriptionsOf = async ({ address }) =>
  (await all(shop.client.addresses.list())).find((each) => each.address === address).subscriptions;

async function expectOneWebhookFor(invoice) {
  await expect
    .poll(async () => {
      const shown = (await subscriptionsOf(invoice)).map(({ webhook_id }) => webhook_id);
      return provider.webhooks().map(({ id, to }) => [to, shown.includes(id)]);
    })
    .toEqual([[lower(invoice), true]]);
}

test("a new invoice gets its webhook without waiting for the interval, and is paid through it", async () => {
  await startReconciler({ interval: "1h" });
  await expect.poll(provider.requestCount).toBe(2);
  const invoice = await ethereum.invoice();
  await expectOneWebhookFor(invoice);

  const txid = await ethereum.node.pay(ethereum.payment(invoice.address, "100"));
  const answers = await provider.notifySubscribers({ txid, to: invoice.address, contractaddress: ethereum.token });
  expect(answers).toMatchObject([{ status: 200 }]);
  await ethereum.node.mine(3);
  await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
});

test("ours is removed when the watch ends; the user's and another deployment's stay", async () => {
  const invoice = await ethereum.invoice();
  await addWebhook({ to: invoice.address, url: shop.hookUrl("ethereum") });
  await addWebhook({
    to: invoice.address,
    url: "https://other.example/hooks/ethereum",
    reference: "hookledger:ethereum",
  });
  const others = provider.webhooks();
  await startReconciler();
  await expect.poll(watched).toHaveLength(3);

  await shop.client.invoices.cancel(invoice.id);
  await expect.poll(provider.webhooks).toEqual(others);
  await expect.poll(() => subscriptionsOf(invoice)).toEqual([]);
});

test("a crash between making a webhook and recording it leaves no twin", async () => {
  provider.faults.add({ kind: "hang", takesEffect: true, only: /^POST/ });
  const invoice = await ethereum.invoice();
  const crashing = await startReconciler();
  await expect.poll(watched).toHaveLength(1);
  await crashing.stop("SIGKILL");
  const made = provider.webhooks();
  expect(await subscriptionsOf(invoice)).toEqual([]);

  await startReconciler();
  await expectOneWebhookFor(invoice);
  expect(provider.webhooks()).toEqual(made);
});

test("two instances end with one webhook", async () => {
  await startReconciler();
  await startReconciler();
  const invoice = await ethereum.invoice();
  // Whether they race is chance, so one twin is made for them.
  await addWebhook({ to: invoice.address, url: shop.hookUrl("ethereum"), reference: "hookledger:ethereum" });
  await expect.poll(provider.requestCount).toBeGreaterThan(provider.requestCount() + 60);
  await expectOneWebhookFor(invoice);
});

test("a new public URL gets new webhooks, and the others stay: they may be those of the books' first owner", async () => {
  const invoice = await ethereum.invoice();
  const before = await startReconciler({ public_url: "https://former.example" });
  await expectOneWebhookFor(invoice);
  await before.stop();

  await startReconciler();
  await expect
    .poll(provider.webhooks)
    .toMatchObject([{ url: "https://former.example/hooks/ethereum" }, { url: shop.hookUrl("ethereum") }]);
  const requests = provider.requestCount();
  await expect.poll(provider.requestCount).toBeGreaterThan(requests + 30);
  expect(provider.webhooks()).toHaveLength(2);
});

test.each([
  ["configured", { max_webhooks: 2 }, 2],
  ["provider's own", {}, PLAN_CAP],
])("the %s cap raises an alert, which clears when there is room", async (_name, keys, cap) => {
  await startReconciler(keys);
  const invoices = [];
  while (invoices.length < cap) invoices.push(await ethereum.invoice());
  await expect.poll(watched).toHaveLength(cap);
  const extra = await ethereum.invoice();
  await expect.poll(alerts).toMatchObject([{ subject: "ethereum", detail: expect.stringContaining("webhook: 1 ") }]);
  expect(watched()).toHaveLength(cap);

  await shop.client.invoices.cancel(invoices[0].id);
  await expect.poll(watched).toContain(lower(extra));
  await expect.poll(alerts).toEqual([]);
});

test("deposit and treasury addresses are watched, and an idle pool address is not", async () => {
  const wish = (kind, fields = {}) => ({ chain: "ethereum", kind, address: ethereum.node.newAddress(), ...fields });
  const [pool, ...standing] = [wish("pool"), wish("deposit", { reference: "customer-1" }), wish("treasury")];
  await shop.client.addresses.register([pool, ...standing]);
  await startReconciler();
  await expect.poll(() => watched().sort()).toEqual(standing.map(lower).sort());
});
