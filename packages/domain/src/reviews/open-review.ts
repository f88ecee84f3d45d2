import { derivedId } from "@hookledger/crypto";
import type { ReviewReason } from "@hookledger/schemas";
import { announce } from "../announce.ts";
import type { Books } from "../books/books.ts";
import { revise } from "../books/revise.ts";
import type { PaymentRow, ReviewRow } from "../books/rows.ts";
import { savePayment } from "../payments/save-payment.ts";
import { reviewView } from "../views/review-view.ts";

type ReviewEvent = "opened" | "resolved" | "refunded" | "withdrawn";

export function saveReview(books: Books, review: ReviewRow, what: ReviewEvent): ReviewRow {
  const { saved } = revise(books, "reviews", review);
  const subject = ["review", what, saved.reason];
  announce(books, { entity: saved, type: `review.${what}`, subject, data: reviewView(saved) });
  return saved;
}

/** Asks a person what is to become of `units` of a payment. */
export function openReview(books: Books, payment: PaymentRow, reason: ReviewReason, units: bigint | null): ReviewRow {
  const id = derivedId("rev", payment.id, payment.reviewIds.length);
  const { environment, network, chain, source, contract, asset, decimals, invoiceId, reference, txid } = payment;
  savePayment(books, { ...payment, reviewIds: [...payment.reviewIds, id] });
  const review: ReviewRow = {
    ...{ environment, network, chain, source, contract, asset, decimals, invoiceId, reference, txid },
    id,
    version: 0,
    trail: [],
    status: "open",
    reason,
    units,
    paymentId: payment.id,
    providerEvent: null,
    createdAt: books.now,
    decisions: [],
  };
  return saveReview(books, review, "opened");
}

/** A payment's reviews that still ask something of a person: a decision, or a refund. */
export function openReviews(books: Books, payment: PaymentRow): ReviewRow[] {
  return payment.reviewIds
    .map((id) => books.require("reviews", id))
    .filter(({ status }) => status === "open" || status === "refund_due");
}

/** Closes reviews that events have overtaken. */
export function withdrawReviews(books: Books, reviews: ReviewRow[]): void {
  for (const review of reviews) saveReview(books, { ...review, status: "withdrawn" }, "withdrawn");
}
