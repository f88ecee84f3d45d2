import {
  buildAlchemyActivity,
  postDelivery,
  signAlchemyActivity,
  startBtcpay,
  startNowpayments,
} from "@hookledger/sandbox";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DEPTH, prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all, eventually } from "./rig/deployment.fixture.ts";

const SIGNING_KEY = "whsec_alchemy";
const SETTLED = { status: "Settled", paidAmount: "19.90" };
const FINISHED = { payment_status: "finished", actually_paid: 0.0002 };

let shop;
let btcpay;
let nowpayments;
let services;

const of = (list, reference) => all(shop.client[list].list({ reference, order: "asc" }));
const expectOf = (list, reference) => expect.poll(() => of(list, reference));
const expectPayments = (reference) =>
  expect.poll(async () =>
    (await of("payments", reference)).map(({ status, amount, reason }) => `${status} ${amount} ${reason}`).sort(),
  );
const openReviews = async () => all(shop.client.reviews.list({ status: "open" }));
const reviewsAbout = async (text) => (await openReviews()).filter((review) => JSON.stringify(review).includes(text));

async function configure(now = "now") {
  const keysOf = ({ secret, apiKey, url }) => ({ secret, api_key: apiKey, api_url: url, environment: "live" });
  const sources = {
    btcpay: { provider: "btcpay", ...keysOf(btcpay), store_id: btcpay.storeId },
    [now]: { provider: "nowpayments", ...keysOf(nowpayments), requests_per_minute: 10_000 },
    alchemy: { provider: "alchemy", chain: "ethereum", secret: SIGNING_KEY },
  };
  // No second round comes, so whatever happens after the start is the work of a webhook.
  await shop.configure({ chains: shop.config.chains, sources, reconciler: { interval: "1h" } });
}

beforeAll(async () => {
  shop = await prepareChainShop(["ethereum"]);
  btcpay = await startBtcpay({ hookUrl: shop.hookUrl("btcpay") });
  nowpayments = await startNowpayments({ hookUrl: shop.hookUrl("now"), signsListsAsObjects: true });
  await configure();
  services = await shop.start();
  await eventually(async () => {
    const { sources } = await shop.client.status();
    expect(sources.find(({ name }) => name === "btcpay").reconciled_at).not.toBeNull();
  });
});
afterAll(() => shop.stop().then(() => Promise.all([btcpay.stop(), nowpayments.stop()])));

const inEuros = (orderId, fields = {}) =>
  btcpay.createInvoice({ amount: "19.90", currency: "EUR", metadata: { orderId }, ...fields }).id;

describe("BTCPay Server", () => {
  async function priced(orderId) {
    const id = inEuros(orderId);
    await btcpay.announce(id);
    await expectOf("invoices", orderId).toMatchObject([{ status: "open", amount: "19.9", asset: "EUR" }]);
    return id;
  }

  test("an invoice is credited once, in its own currency, and is never held on the way", async () => {
    const id = await priced("plain");
    btcpay.change(id, SETTLED);
    const { event } = await btcpay.announce(id);
    expect((await btcpay.announce(id, event)).text).toContain("duplicate");
    await expectOf("payments", "plain").toMatchObject([{ status: "confirmed", amount: "19.9", asset: "EUR" }]);
    const subjects = (await shop.subjectsOf("plain")).filter((subject) => !subject.startsWith("invoice.open"));
    expect(subjects.sort()).toEqual(["invoice.paid.btcpay", "payment.confirmed.btcpay.eur"]);
  });

  test("one that is first heard of as settled is credited without a round or a person, though the API fails at first", async () => {
    btcpay.faults.add({ kind: "status", status: 502, times: 2 });
    await btcpay.announce(inEuros("sudden", SETTLED));
    await expectOf("invoices", "sudden").toMatchObject([{ status: "paid", amount_received: "19.9", asset: "EUR" }]);
    expect(await reviewsAbout("sudden")).toEqual([]);
  });

  test("a top-up is worth what it is when it settles", async () => {
    const id = inEuros("top-up", { type: "TopUp", amount: "0" });
    await btcpay.announce(id);
    await expect.poll(async () => (await of("invoices", "top-up"))[0]?.expires_at).toEqual(expect.any(String));
    btcpay.change(id, { ...SETTLED, amount: "7.25" });
    await btcpay.announce(id);
    await expectOf("payments", "top-up").toMatchObject([{ status: "confirmed", amount: "7.25", asset: "EUR" }]);
  });

  test("one that is only marked as settled waits for an operator", async () => {
    const id = await priced("marked");
    btcpay.change(id, { status: "Settled", additionalStatus: "Marked" });
    await btcpay.announce(id);
    await expectOf("payments", "marked").toMatchObject([{ status: "held", asset: "EUR" }]);
    const [review] = await reviewsAbout("marked");
    await shop.client.reviews.resolve(review.id, { action: "credit", amount: "19.90", note: "Paid in cash." });
    await expectOf("invoices", "marked").toMatchObject([{ status: "paid" }]);
  });

  test("an overpaid one is credited its price, and the surplus is held", async () => {
    const id = await priced("overpaid");
    btcpay.change(id, { ...SETTLED, additionalStatus: "PaidOver" });
    await btcpay.announce(id);
    await shop.settled();
    const payments = (await of("payments", "overpaid")).map(({ status, amount }) => `${status} ${amount}`);
    expect(payments.sort()).toEqual(["confirmed 19.9", "held null"]);
  });

  test("a surplus and a second payment on a settled invoice are each held at their worth", async () => {
    const id = await priced("twice");
    await btcpay.announce(id, btcpay.pay(id, "0.0005"));
    await btcpay.announce(id);
    await expectPayments("twice").toEqual(["confirmed 19.9 null", "held 5.1 overpaid"]);
    await btcpay.announce(id, btcpay.pay(id, "0.0001"));
    await expectPayments("twice").toEqual(["confirmed 19.9 null", "held 5 extra", "held 5.1 overpaid"]);
  });

  test("a part and each late payment are held apart", async () => {
    const id = await priced("slow");
    await btcpay.announce(id, btcpay.pay(id, "0.0001"));
    btcpay.expire(id);
    await btcpay.announce(id);
    for (const value of ["0.00012", "0.00014"]) await btcpay.announce(id, btcpay.pay(id, value));
    await expectPayments("slow").toEqual(["held 5 underpaid", "held 6 late", "held 7 late"]);
  });

  test("marking a settled invoice invalid opens a review", async () => {
    const id = await priced("revoked");
    btcpay.change(id, SETTLED);
    await btcpay.announce(id);
    btcpay.change(id, { status: "Invalid", additionalStatus: "Marked" });
    await btcpay.announce(id);
    await expect.poll(() => reviewsAbout(id)).toHaveLength(1);
  });

  test("a webhook of another store is kept, and books nothing", async () => {
    expect((await btcpay.announce(inEuros("foreign", SETTLED), { storeId: "other" })).status).toBe(200);
    await shop.settled();
    expect(await of("invoices", "foreign")).toEqual([]);
    expect(await all(shop.client.records.list({ source: "btcpay", outcome: "unreadable" }))).toHaveLength(1);
  });
});

describe("NOWPayments", () => {
  test("only finished pays, and only the digits that are signed", async () => {
    const id = nowpayments.createPayment({ order_id: "digits", price_amount: 19.9, payment_status: "sending" });
    await nowpayments.announce(id);
    await expectOf("invoices", "digits").toMatchObject([{ status: "processing" }]);
    nowpayments.change(id, FINISHED);
    expect((await nowpayments.announce(id, (body) => body.replace(":19.9,", ":199,"))).status).toBe(401);
    const padded = (body) => body.replace(":19.9,", ':5000,"price_amount":19.90000000000000001,');
    expect((await nowpayments.announce(id, padded)).status).toBe(200);
    await expectOf("payments", "digits").toMatchObject([{ status: "confirmed", amount: "19.9", asset: "USD" }]);
  });

  test("each payment of an order counts, and a repeated deposit is held", async () => {
    const order = { order_id: "several", invoice_id: 77, ...FINISHED };
    const [first, second] = [nowpayments.createPayment(order), nowpayments.createPayment(order)];
    const repeated = nowpayments.createPayment({ ...order, parent_payment_id: first });
    for (const id of [repeated, first, second, first]) expect((await nowpayments.announce(id)).status).toBe(200);
    await shop.settled();
    const payments = (await of("payments", "several")).map(({ status, amount }) => `${status} ${amount}`);
    expect(payments.sort()).toEqual(["confirmed 10", "confirmed 10", "held null"]);
  });

  test("more money at the same status is seen, and a surplus is held", async () => {
    const id = nowpayments.createPayment({ order_id: "parts", payment_status: "partially_paid" });
    for (const actually_paid of [0.00008, 0.00014]) {
      nowpayments.change(id, { actually_paid });
      await nowpayments.announce(id);
    }
    await expectPayments("parts").toEqual(["held 7 underpaid"]);
    nowpayments.change(id, { ...FINISHED, actually_paid: 0.00026 });
    await nowpayments.announce(id);
    await expectPayments("parts").toEqual(["confirmed 10 null", "held 3 overpaid"]);
  });

  test("one that finished before the source was added is held", async () => {
    const updated_at = Date.now() - 3_600_000;
    await nowpayments.announce(nowpayments.createPayment({ order_id: "earlier", ...FINISHED, updated_at }));
    await expectPayments("earlier").toEqual(["held 10 too_old"]);
  });

  test("a refund after finished opens a review", async () => {
    const id = nowpayments.createPayment({ order_id: "refunded", ...FINISHED });
    await nowpayments.announce(id);
    nowpayments.change(id, { payment_status: "refunded" });
    await nowpayments.announce(id);
    await expect.poll(() => reviewsAbout(String(id))).toHaveLength(1);
    const [review] = await reviewsAbout(String(id));
    expect(await shop.run("explain", review.id)).toMatchObject({ code: 0, stdout: expect.stringContaining("is open") });
  });
});

describe("Alchemy", () => {
  async function notify(transfers, network = undefined) {
    const delivery = signAlchemyActivity(buildAlchemyActivity(transfers, network), SIGNING_KEY);
    expect((await postDelivery(shop.hookUrl("alchemy"), delivery)).status).toBe(200);
  }

  async function pay(amount) {
    const { invoice, payment, node } = shop.on.ethereum;
    const made = await invoice();
    const paid = payment(made.address, amount);
    return { invoice: made, transfer: { ...paid, txid: await node.pay(paid) } };
  }

  test("every transfer of a delivery is credited with what the chain says", async () => {
    const [whole, part] = [await pay("100"), await pay("40")];
    await notify([whole.transfer, { ...part.transfer, amountUnits: 100_000_000n }]);
    await shop.on.ethereum.node.mine(DEPTH);
    await shop.expectInvoice(whole.invoice).toMatchObject({ status: "paid" });
    await shop.expectInvoice(part.invoice).toMatchObject({ status: "underpaid", amount_received: "40" });
  });

  test("a body for another network is not read as this chain's", async () => {
    const { transfer } = await pay("100");
    await notify([transfer], "ETH_SEPOLIA");
    await shop.settled();
    expect(await all(shop.client.records.list({ source: "alchemy", outcome: "unreadable" }))).toHaveLength(1);
  });

  test("removed has the chain read, and takes back nothing by itself", async () => {
    const { invoice, transfer } = await pay("100");
    await shop.on.ethereum.node.mine(DEPTH);
    await notify([{ ...transfer, removed: true }]);
    await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
  });

  test("money that leaves an address of ours is a transfer, not a payment", async () => {
    const { invoice, payment, node } = shop.on.ethereum;
    const sent = payment(node.newAddress(), "5", { from: (await invoice()).address });
    const txid = await node.pay(sent);
    await notify([{ ...sent, txid }]);
    await node.mine(DEPTH);
    await expect.poll(() => all(shop.client.transfers.list({ txid }))).toMatchObject([{ status: "confirmed" }]);
    expect(await all(shop.client.payments.list({ txid }))).toEqual([]);
  });
});

test("samples are accepted, and move no live money", async () => {
  const live = async () => (await shop.published("payment.>")).length;
  await shop.settled();
  const before = await live();
  for (const { code } of await Promise.all(["btcpay", "now", "alchemy"].map((name) => shop.run("send", name)))) {
    expect(code).toBe(0);
  }
  await shop.settled();
  expect(await live()).toBe(before);
  expect(await shop.published("test.payment.confirmed.nowpayments.usd")).toHaveLength(1);
});

test("the reconciler finds what no webhook told of, and leaves alone what is older than the source", async () => {
  const pending = nowpayments.createPayment({ order_id: "now-missed" });
  await nowpayments.announce(pending);
  await shop.settled();
  await services.stop();
  nowpayments.change(pending, FINISHED);
  inEuros("btcpay-missed", SETTLED);
  for (let count = 0; count < 100; count++) {
    inEuros("old", { ...SETTLED, createdTime: Math.floor(Date.now() / 1000) - 3600 });
  }
  services = await shop.start();
  await expectOf("invoices", "now-missed").toMatchObject([{ status: "paid" }]);
  await expectOf("invoices", "btcpay-missed").toMatchObject([{ status: "paid" }]);
  expect(await of("invoices", "old")).toEqual([]);
  expect(await of("payments", "plain")).toHaveLength(1);
  expect(await reviewsAbout("revoked")).toHaveLength(1);
});

test("a price that the books have is not asked for again after a restart", async () => {
  const known = inEuros("known-price");
  await btcpay.announce(known);
  await expectOf("invoices", "known-price").toMatchObject([{ amount: "19.9" }]);
  await services.stop();
  btcpay.faults.add({ kind: "status", status: 502, only: new RegExp(known) });
  services = await shop.start();
  await shop.settled();
  await btcpay.announce(inEuros("new-price"));
  await expectOf("invoices", "new-price").toMatchObject([{ amount: "19.9" }]);
  // The fault strikes once, so nobody has asked before.
  expect((await fetch(new URL(`/api/v1/stores/${btcpay.storeId}/invoices/${known}`, btcpay.url))).status).toBe(502);
});

test("a renamed source credits nothing twice, and finishes what it began under its old name", async () => {
  const paid = nowpayments.createPayment({ order_id: "before-rename", ...FINISHED });
  const pending = nowpayments.createPayment({ order_id: "across-rename" });
  for (const id of [paid, pending]) await nowpayments.announce(id);
  await shop.settled();
  const sinceOf = async (source) => (await shop.client.status()).sources.find(({ name }) => name === source).since;
  const since = await sinceOf("now");
  await services.stop();
  nowpayments.change(pending, FINISHED);
  nowpayments.createPayment({ order_id: "before-rename", parent_payment_id: paid, ...FINISHED });
  await configure("renamed");
  services = await shop.start();
  await expectPayments("across-rename").toEqual(["confirmed 10 null"]);
  await expectPayments("before-rename").toEqual(["confirmed 10 null", "held null amount_unknown"]);
  expect(await of("invoices", "across-rename")).toMatchObject([{ status: "paid", source: "now" }]);
  expect(await sinceOf("renamed")).toBe(since);
});
