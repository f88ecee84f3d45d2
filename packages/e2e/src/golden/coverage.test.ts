import { expect, test } from "vitest";
import { bytesOf, readGolden } from "./golden-files.fixture.ts";

// What the goldens of release 0.1.0 hold. The lists are literal, since later versions have more fact types and outcomes.

const [chainShop, hostedShop, misaddressed] = ["chain-shop", "hosted-shop", "misaddressed"].map((story) =>
  readGolden(`0.1.0/${story}`),
);
const records = [...chainShop.records, ...hostedShop.records];
const distinct = (items) => [...new Set(items)].sort();

test("each of the 17 fact types is in a record that was applied", () => {
  const facts = records.filter(({ outcome }) => outcome === "applied").flatMap((record) => record.facts);
  expect(distinct(facts.map(({ type }) => type))).toEqual([
    "addresses.register",
    "adjustment.book",
    "block.deepened",
    "block.orphaned",
    "hosted.invoice",
    "invoice.cancel",
    "invoice.create",
    "invoice.describe",
    "invoices.due",
    "memos.written",
    "provider.event",
    "review.resolve",
    "settings.changed",
    "transaction.announced",
    "transaction.missing",
    "transaction.read",
    "transaction.replaced",
  ]);
});

test("each of the 5 outcomes occurs", () => {
  const outcomes = distinct(records.map(({ outcome }) => outcome));
  expect(outcomes).toEqual(["applied", "duplicate", "ignored", "refused", "unreadable"]);
});

test("a pool address served two invoices", () => {
  const { addresses, invoices } = chainShop.views;
  const pooled = addresses.find(({ kind }) => kind === "pool");
  expect(invoices.filter(({ address }) => address === pooled.address)).toMatchObject([
    { reference: "pool-second", status: "paid" },
    { reference: "pool-first", status: "paid" },
  ]);
});

test("payments, a review, a refund, webhooks and writes with an Idempotency-Key are in flight", () => {
  const { views, inFlight, streams, events } = chainShop;
  const statusOf = (list, key, value) => views[list].find((row) => row[key] === value).status;
  expect(inFlight.confirming.map((txid) => statusOf("payments", "txid", txid))).toEqual(["confirming", "confirming"]);
  expect(statusOf("transfers", "txid", inFlight.transfer)).toBe("confirming");
  expect(statusOf("reviews", "id", inFlight.openReview)).toBe("open");
  expect(statusOf("reviews", "id", inFlight.dueRefund)).toBe("refund_due");
  expect(inFlight.keyedWrites.map(({ path }) => path)).toEqual(["/v1/invoices", "/v1/adjustments"]);

  const [{ delivered, unacknowledged }] = streams.EVENTS.consumers;
  const undelivered = events.filter(
    ({ type, sequence }) => type === "invoice.paid" && (sequence > delivered || unacknowledged.includes(sequence)),
  );
  expect(undelivered.map(({ data }) => data.reference)).toEqual(["webhook-failed", "webhook-unsent"]);
});

test("adjustments on the subject of ingress were applied, whichever origin they named", () => {
  const onDelivery = misaddressed.streams.LOG.messages.flatMap((message, index) => {
    const { origin, facts } = JSON.parse(bytesOf(message).toString());
    return message.subject === "log.delivery"
      ? [[origin.kind, facts[0].type, misaddressed.records[index].outcome]]
      : [];
  });
  expect(onDelivery).toEqual([
    ["delivery", "adjustment.book", "applied"],
    ["request", "adjustment.book", "applied"],
  ]);
});
