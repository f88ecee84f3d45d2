import { EXTERNAL, REFUNDS_DUE, SALES, SUSPENSE } from "../accounts.ts";
import type { Books } from "../books/books.ts";
import type { Decision, PaymentRow, ReviewRow } from "../books/rows.ts";
import type { Cause } from "../journal.ts";
import { post, savePayment } from "../payments/save-payment.ts";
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
  savePayment(books, underpaid ? { ...owed, countedUnits: 0n } : owed);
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
