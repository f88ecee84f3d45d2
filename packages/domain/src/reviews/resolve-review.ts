import type { FactOf } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { Decision } from "../books/rows.ts";
import { Refusal } from "../refusal.ts";
import { creditReview } from "./credit-review.ts";
import { saveReview } from "./open-review.ts";
import { closeRefund, oweRefund } from "./refund.ts";
import { type Matter, refuseOtherAmount, vouchFor, whyNotBookable } from "./vouch.ts";

export function resolveReview(books: Books, command: FactOf<"review.resolve">): void {
  const { action, by, note, refundTxid, amount } = command;
  const decision: Decision = { action, by, note, refundTxid, at: books.now };
  const review = books.get("reviews", command.id);
  if (!review) throw new Refusal("not_found", `there is no review ${command.id}`);

  if (review.status === "refund_due" && action === "refund" && refundTxid !== null) {
    refuseOtherAmount(review, amount);
    closeRefund(books, review, decision);
  } else if (review.status !== "open") {
    const state = review.status === "refund_due" ? "resolved, and waits only for a refund_txid" : review.status;
    throw new Refusal("conflict", `the review is already ${state}`);
  } else if (action === "dismiss") {
    saveReview(books, { ...review, status: "resolved", decisions: [decision] }, "resolved");
  } else if (review.paymentId === null) {
    throw new Refusal("invalid", "this review has no payment: book the money as an adjustment, then dismiss it");
  } else {
    const matter = { review, payment: books.require("payments", review.paymentId) };
    if (action === "credit") creditReview(books, matter, command, decision);
    else refundReview(books, matter, amount, decision);
  }
}

/** Money that can't be booked can still be sent back. */
function refundReview(books: Books, found: Matter, amount: string | null, decision: Decision): void {
  const { review, payment } = whyNotBookable(books, found.payment) ? found : vouchFor(books, found, amount);
  refuseOtherAmount(review, amount);
  const owed = oweRefund(books, review, payment, { ...decision, refundTxid: null });
  if (decision.refundTxid !== null) closeRefund(books, owed, decision);
}
