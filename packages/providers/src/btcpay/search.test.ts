import { expect, test } from "vitest";
import { memosOver, searchOf } from "../api/search.fixture.ts";
import { btcpaySample, INVOICE } from "./sample.fixture.ts";

const NOW = Date.UTC(2027, 5, 1);
const daysAgo = (days) => NOW - days * 86_400_000;
const made = (id, days, fields = {}) => ({ ...INVOICE, id, createdTime: daysAgo(days) / 1000, ...fields });
const idsIn = (bodies) => bodies.map((body) => JSON.parse(body).invoice.id);

test("of what is older than the source, only pending and known invoices are recorded", async () => {
  const invoices = [made("new", 1), made("old", 3), made("pending", 3, { status: "Processing" }), made("known", 3)];
  const { round, bodies } = searchOf(btcpaySample, () => invoices, {
    since: async () => daysAgo(2),
    unpaid: async () => [{ providerId: "known", stage: "expired" }],
  });
  await round();
  expect(idsIn(bodies)).toEqual(["new", "pending", "known"]);
});

test("a sweep does not record again what was settled long ago, unless it has changed", async () => {
  const invoices = [made("missed", 5), made("settled", 9), made("revoked", 9, { status: "Invalid" })];
  const memos = new Map([["listed", JSON.stringify({ since: 0, at: daysAgo(6) })]]);
  const { round, bodies } = searchOf(btcpaySample, () => invoices, { memos: memosOver(memos) });
  await round();
  expect(idsIn(bodies)).toEqual(["missed", "revoked"]);
  expect(JSON.parse(memos.get("listed")).at).toBe(NOW);
});

test("an old invoice with more than its price is read with its payments", async () => {
  const answer = ({ pathname }) => (pathname.endsWith("invoices") ? [made("twice", 9, { paidAmount: "39.80" })] : []);
  const memos = memosOver(new Map([["listed", JSON.stringify({ since: 0, at: daysAgo(1) })]]));
  const { round, bodies } = searchOf(btcpaySample, answer, { memos });
  await round();
  expect(bodies.map((body) => JSON.parse(body))).toMatchObject([{ invoice: { id: "twice" }, methods: [] }]);
});

test("an answer that is no list is a failure", async () => {
  await expect(searchOf(btcpaySample, () => ({})).round()).rejects.toThrow("no list of invoices");
});
