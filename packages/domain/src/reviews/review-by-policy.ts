import type { PolicyChoice, ReviewReason } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { PaymentRow } from "../books/rows.ts";
import { openReview } from "./open-review.ts";
import { oweRefund } from "./refund.ts";

/** Opens a review. Where policy says to refund, the review only waits for the refund's txid. */
export function reviewByPolicy(
  books: Books,
  payment: PaymentRow,
  reason: ReviewReason,
  units: bigint | null,
  choice: PolicyChoice,
): void {
  const review = openReview(books, payment, reason, units);
  if (choice !== "refund") return;
  const note = `policy.${reason} is refund`;
  oweRefund(books, review, books.require("payments", payment.id), {
    action: "refund",
    by: null,
    note,
    refundTxid: null,
    at: books.now,
  });
}
