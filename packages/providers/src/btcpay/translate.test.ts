import { describeIssues } from "@hookledger/schemas";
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
  expect(found).toMatchObject({ identity: told.identity, facts: [{ units: null }, { needsReview: true }] });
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
