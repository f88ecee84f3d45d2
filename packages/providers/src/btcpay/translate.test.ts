import { describeIssues, formatAmount } from "@hookledger/schemas";
import { expect, test } from "vitest";
import { bytesOf, SECRET, sourceOf } from "../registry.fixture.ts";
import { sourceConfig } from "../registry.ts";
import { btcpaySample, EVENT, INVOICE } from "./sample.fixture.ts";

const source = sourceOf(btcpaySample);
const heard = (fields) => source.translate(bytesOf({ ...EVENT, ...fields }));
const read = (fields) => source.translate(bytesOf({ invoice: { ...INVOICE, ...fields } }));

test.each(["api_key", "api_url", "store_id", "environment"])("a source without %s is refused", (key) => {
  const { error } = sourceConfig.safeParse({ ...btcpaySample.config, secret: SECRET, [key]: undefined });
  expect(describeIssues(error)).toContain(key);
});

test.each([
  [{}, "paid"],
  [{ manuallyMarked: true }, "partially_paid"],
  [{ type: "InvoiceProcessing" }, "processing"],
  [{ type: "InvoicePaymentSettled", afterExpiration: false }, "processing"],
  [{ type: "InvoicePaymentSettled", afterExpiration: true }, "partially_paid"],
  [{ type: "InvoiceExpired", partiallyPaid: false }, "expired"],
  [{ type: "InvoiceExpired", partiallyPaid: true }, "partially_paid"],
  [{ type: "InvoicePaidAfterExpiration" }, "partially_paid"],
])("the webhook %j is %s, and names no price", (fields, stage) => {
  expect(heard(fields).facts).toMatchObject([{ stage, units: null, reference: "order-1", environment: "live" }]);
});

test.each([
  [{}, "paid", 19_900_000_000_000_000_000n],
  [{ amount: "0.00000000001", currency: "BTC" }, "paid", 10_000_000n],
  [{ additionalStatus: "Marked", amount: "0" }, "partially_paid", 0n],
  [{ status: "Expired", additionalStatus: "PaidLate", amount: "0" }, "partially_paid", 0n],
  [{ status: "Processing", type: "TopUp" }, "processing", null],
  [{ status: "Invalid", paidAmount: "0.00" }, "expired", null],
])("the invoice %j is %s", (fields, stage, units) => {
  expect(read(fields).facts).toMatchObject([{ stage, units, asset: fields.currency ?? "EUR" }]);
});

test("a redelivery has the identity of the first, under either spelling", () => {
  const old = heard({ deliveryId: "Dv9", originalDeliveryId: undefined, orignalDeliveryId: "Dv1" });
  expect(old.identity).toEqual(heard({}).identity);
});

test("the webhook and the API tell of one surplus, and of one invalidation", () => {
  const surplus = [heard({ overPaid: true }), read({ additionalStatus: "PaidOver" })];
  expect(surplus.map(({ facts }) => facts[0].extraPaymentId)).toEqual(["surplus", "surplus"]);
  const [told, found] = [heard({ type: "InvoiceInvalid" }), read({ status: "Invalid" })];
  const { providerId, eventType, identity } = told.facts[1];
  expect(found.facts).toMatchObject([{ units: null }, { needsReview: true, providerId, eventType, identity }]);
});

test("a refund opens a review, and a payout is only passed on", () => {
  const facts = ["InvoiceRefund", "PayoutCreated"].flatMap((type) => heard({ type }).facts);
  expect(facts).toMatchObject([true, false].map((needsReview) => ({ type: "provider.event", needsReview })));
});

test("a test server's money is test money", () => {
  const testnet = sourceOf({ ...btcpaySample, config: { ...btcpaySample.config, environment: "test" } });
  expect(testnet.translate(bytesOf(EVENT)).facts).toMatchObject([{ environment: "test" }]);
});

test("another store's invoice is unreadable by either route", () => {
  for (const route of [heard, read]) expect(() => route({ storeId: "Store2" })).toThrow("storeId");
});

test("a top-up's price is cut at 18 decimals", () => {
  const [{ units }] = read({ type: "TopUp", amount: "7.2500000000000000019999999999" }).facts;
  expect(units).toBe(7_250_000_000_000_000_001n);
});

/** At 30,000 EUR, the price of 19.90 is 0.00066334 BTC. A payment is its value, its minute and its status. */
function totalsOf(payments, readMinute = 60) {
  const at = (minute) => INVOICE.createdTime + 60 * minute;
  const rows = payments.map(([value, minute, status = "Settled", fee = "0"]) => ({
    ...{ id: `p${minute}`, receivedDate: at(minute) },
    ...{ value, fee, status },
  }));
  const body = { invoice: INVOICE, methods: [{ rate: "30000", payments: rows }], readAt: at(readMinute) * 1000 };
  const { totals } = source.translate(bytesOf(body)).facts[0].money;
  return totals.map(({ units, late }) => formatAmount(units, 18) + (late ? " late" : ""));
}

test.each([
  ["coin that is rounded up is no surplus", [["0.00066334", 1]], ["19.9"]],
  ["the network fee is taken off", [["0.00076334", 1, "Settled", "0.0001"]], ["19.9"]],
  [
    "totals follow the payments' times",
    [
      ["0.001", 20],
      ["0.0002", 1],
    ],
    ["6", "36 late"],
  ],
  [
    "a replaced payment counts for nothing",
    [
      ["0.001", 1, "Invalid"],
      ["0.001", 2],
    ],
    ["30"],
  ],
  [
    "they stop at one that may confirm",
    [
      ["0.001", 1],
      ["0.001", 2, "Processing"],
      ["0.001", 3],
    ],
    ["30"],
  ],
])("%s", (_, payments, totals) => {
  expect(totalsOf(payments)).toEqual(totals);
});

test("a payment that has not confirmed in a day no longer hides later ones", () => {
  expect(
    totalsOf(
      [
        ["0.001", 1, "Processing"],
        ["0.002", 2],
      ],
      25 * 60,
    ),
  ).toEqual(["60"]);
});
