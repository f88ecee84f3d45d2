import { createHmac } from "node:crypto";
import { describeIssues, formatAmount } from "@hookledger/schemas";
import { expect, test } from "vitest";
import { bytesOf, SECRET, sourceOf } from "../registry.fixture.ts";
import { sourceConfig } from "../registry.ts";
import { nowpaymentsSample, PAYMENT } from "./sample.fixture.ts";
import { STAGE_OF_STATUS } from "./translate.ts";

const sourceWith = (keys) => sourceOf({ ...nowpaymentsSample, config: { ...nowpaymentsSample.config, ...keys } });
const source = sourceWith({});
const factsOf = (fields, from = source) => from.translate(bytesOf({ ...PAYMENT, ...fields })).facts;

test("the signature is over compact JSON, sorted at every depth, with lists in their order", () => {
  const signed = '{"a":[2,1,{"x":"é/","y":1e-7}],"b":1.5}';
  const headers = { "x-nowpayments-sig": createHmac("sha512", SECRET).update(signed).digest("hex") };
  const body = bytesOf('{ "b": 1.50, "a": [2, 1, {"y": 0.0000001, "x": "\\u00e9\\/"}] }');
  expect(source.verify({ headers, body, at: 0 })).toEqual({ result: "valid" });
});

test.each([
  ["further digits", ":19.9,", ":19.900000000000000001,"],
  ["a repeated key", ":19.9,", ':5000,"price_amount":19.9,'],
  ["another spelling of the id", ":5000000001,", ":5000000001.00000001,"],
  ["an overflow in place of null", '"parent_payment_id":null', '"parent_payment_id":1e999'],
])("a body with %s has the same signature, and so the same meaning", (_name, from, to) => {
  const [body, changed] = [JSON.stringify(PAYMENT), JSON.stringify(PAYMENT).replace(from, to)].map(bytesOf);
  expect(changed).not.toEqual(body);
  expect(source.verify({ headers: nowpaymentsSample.sign(SECRET, body), body: changed, at: 0 }).result).toBe("valid");
  expect(source.translate(changed)).toEqual(source.translate(body));
});

test("only finished is paid, in the currency of the price", () => {
  const paid = [...STAGE_OF_STATUS.keys()].filter((payment_status) => factsOf({ payment_status })[0].stage === "paid");
  expect(paid).toEqual(["finished"]);
  expect(factsOf({})).toMatchObject([{ asset: "EUR", units: 19_900_000_000_000_000_000n, reference: "order-1" }]);
});

test.each([
  [{}, 0.000399, "partially_paid"],
  [{}, 0, "partially_paid"],
  [{ tolerance_bps: 25 }, 0.000399, "paid"],
  [{ tolerance_bps: 24 }, 0.000399, "partially_paid"],
  [{ environment: "test" }, 0, "paid"],
])("under %j, finished with %d of 0.0004 is %s", (keys, actually_paid, stage) => {
  expect(factsOf({ actually_paid }, sourceWith(keys))).toMatchObject([{ stage }]);
});

test("a further deposit neither pays nor prices the payment that it follows", () => {
  const fact = { providerId: "7", stage: "created", units: null, extraPaymentId: "5000000001" };
  expect(factsOf({ parent_payment_id: 7 })).toMatchObject([fact]);
});

test("the sandbox is test money, and can't be configured as live", () => {
  expect(factsOf({}, sourceWith({ environment: "test" }))).toMatchObject([{ environment: "test" }]);
  const config = { ...nowpaymentsSample.config, secret: SECRET, api_url: "https://api-sandbox.nowpayments.io/v1" };
  expect(describeIssues(sourceConfig.safeParse(config).error)).toContain('environment: must be "test"');
});

test("a withdrawal is passed on", () => {
  const { facts } = source.translate(bytesOf({ id: "9", batch_withdrawal_id: "8", status: "FINISHED" }));
  expect(facts).toMatchObject([{ type: "provider.event", eventType: "finished", needsReview: false }]);
});

test("a list may be signed as an object, as NOWPayments' example for Node does", () => {
  const signed = '{"a":{"0":7,"1":{"x":{},"y":1}},"b":1}';
  const headers = { "x-nowpayments-sig": createHmac("sha512", SECRET).update(signed).digest("hex") };
  const verdictOf = (body) => source.verify({ headers, body: bytesOf(body), at: 0 }).result;
  expect(verdictOf({ b: 1, a: [7, { y: 1, x: [] }] })).toBe("valid");
  expect(verdictOf({ b: 1, a: [8, { y: 1, x: [] }] })).toBe("bad_signature");
});

test.each([
  ["finished", 0.0006, ["29.85"], false],
  ["partially_paid", 0.0001, ["4.97"], false],
  ["failed", 0.0004, ["19.9"], false],
  ["expired", 0, [], false],
  ["confirming", 0.0004, [], false],
  ["wrong_asset_confirmed", 25, [], true],
])("%s with %d of 0.0004 is worth %j", (payment_status, actually_paid, worth, unstated) => {
  const [{ money }] = factsOf({ payment_status, actually_paid });
  expect([money.totals.map(({ units }) => formatAmount(units, 18)), money.unstated]).toEqual([worth, unstated]);
});
