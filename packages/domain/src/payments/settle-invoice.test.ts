import { describe, test } from "vitest";
import { FAMILIES } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import {
  cancelled,
  confirmed,
  expiry,
  invoice,
  MINUTE,
  missing,
  orphaned,
  refunded,
  resolved,
  START,
  settings,
} from "../testing/steps.fixture.ts";

describe.each(FAMILIES)("on $chain", (network) => {
  test.each([
    ["hold", ["open underpaid 60"], "60", { sales: "60" }],
    ["credit", [], "60", { sales: "60" }],
    ["refund", ["refund_due underpaid 60"], "0", { refunds_due: "60" }],
  ])("policy can %s the part of an invoice that expires short", (underpaid, reviews, received, balances) => {
    on(network)
      .given(settings({ underpaid }), invoice(), confirmed("60"))
      .when(expiry)
      .gives({
        invoice: has({ status: "partially_paid", amount_received: received }),
        reviews,
        balances: { [`chain:${network.chain}`]: "60", ...balances },
      });
  });
});

test("each part has its own review, also when the invoice is cancelled", () => {
  given(invoice(), confirmed("60"), confirmed("10", { txid: "more" }))
    .when(cancelled())
    .gives({
      reviews: ["open underpaid 60", "open underpaid 10"],
      events: ["review.opened.underpaid", "review.opened.underpaid", "invoice.partially_paid.ethereum"],
    });
});

test("an invoice is partially paid until its refund is sent", () => {
  given(settings({ underpaid: "refund" }), invoice(), confirmed("60"), expiry)
    .when(refunded())
    .gives({
      events: ["review.refunded.underpaid", "invoice.expired.ethereum"],
      entries: ["refunds_due > external 60"],
    });
});

test("a part that is owed back does not help a later one to pay", () => {
  given(settings({ underpaid: "refund", late: "credit" }), invoice(), confirmed("60"), expiry)
    .when(confirmed("40", { txid: "rest" }))
    .gives({ invoices: ["partially_paid"], balances: { "chain:ethereum": "100", refunds_due: "100" } });
});

test("the review is withdrawn when the rest turns out to have come in time", () => {
  given(invoice(), confirmed("60"), expiry)
    .when(confirmed("40", { txid: "rest", at: START + MINUTE }))
    .gives({ invoices: ["paid"], reviews: ["withdrawn underpaid 60"] });
});

test("refunding a part leaves a surplus that was kept counting", () => {
  given(invoice(), confirmed("60"), confirmed("70", { txid: "rest" }), orphaned(), missing(), expiry)
    .when(resolved("credit", { of: { reason: "overpaid" } }), refunded({ of: { reason: "underpaid" } }))
    .gives({
      invoice: has({ status: "partially_paid", amount_received: "30", amount_due: "70" }),
      balances: { "chain:ethereum": "70", sales: "30", external: "40" },
    });
});
