import { sumUnits } from "@hookledger/schemas";
import { EXTERNAL, REFUNDS_DUE, SALES, SUSPENSE } from "../accounts.ts";
import type { Books } from "../books/books.ts";
import type { Decision, PaymentRow, ReviewRow } from "../books/rows.ts";
import type { Cause } from "../journal.ts";
import { post, receive, savePayment } from "../payments/save-payment.ts";
import { saveReview } from "./open-review.ts";

export function causeOf({ by, note }: Decision): Cause {
  return { reason: "review", by, note };
}

/** Marks a review's money as owed back. Money that never entered the journal is owed without an entry. */
export function oweRefund(books: Books, review: ReviewRow, payment: PaymentRow, decision: Decision): ReviewRow {
  const underpaid = review.reason === "underpaid";
  const units = payment.postings.length > 0 ? (review.units ?? 0n) : 0n;
  const posting = { debit: underpaid ? SALES : SUSPENSE, credit: REFUNDS_DUE, units };
  const owed = post(books, payment, posting, causeOf(decision));
  savePayment(books, underpaid ? { ...owed, countedUnits: owed.countedUnits - units } : owed);
  return saveReview(books, { ...review, status: "refund_due", decisions: [...review.decisions, decision] }, "resolved");
}

/**
 * The refund has been sent. It is booked against `external`, as is the transfer that takes it out of a watched
 * address, so the two cancel.
 */
export function closeRefund(books: Books, review: ReviewRow, decision: Decision): void {
  if (review.paymentId !== null) {
    const payment = books.require("payments", review.paymentId);
    const units = payment.postings.length > 0 ? (review.units ?? 0n) : 0n;
    savePayment(books, post(books, payment, { debit: REFUNDS_DUE, credit: EXTERNAL, units }, causeOf(decision)));
  }
  saveReview(books, { ...review, status: "resolved", decisions: [...review.decisions, decision] }, "refunded");
}

/** How much of a payment has been sent back. A reorg undoes a refund's entries, but not the refund. */
export function sentBackUnits(books: Books, { reviewIds, units }: PaymentRow & { units: bigint }): bigint {
  const sent = reviewIds
    .map((id) => books.require("reviews", id))
    .filter(({ status, decisions }) => status === "resolved" && decisions.at(-1)?.action === "refund");
  const total = sumUnits(sent.map((review) => review.units ?? units));
  return total < units ? total : units;
}

/** Writes the entries of a refund again, for a payment that was reversed and has come back. */
export function bookSentRefund(books: Books, payment: PaymentRow, units: bigint): PaymentRow {
  const owed = receive(books, payment, REFUNDS_DUE, units);
  return post(books, owed, { debit: REFUNDS_DUE, credit: EXTERNAL, units }, { reason: "review" });
}
