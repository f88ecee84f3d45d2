import type { Books } from "../books/books.ts";
import type { PaymentRow } from "../books/rows.ts";
import { appendEntry, opposite } from "../journal.ts";
import { openReviews, withdrawReviews } from "../reviews/open-review.ts";
import { savePayment } from "./save-payment.ts";

/** Undoes every entry of a payment that was confirmed or held. It keeps `creditedUnits`, for subscribers to take back. */
export function reversePayment(books: Books, payment: PaymentRow, reason: "reorg" | "restated"): PaymentRow {
  for (const posting of payment.postings.toReversed()) {
    appendEntry(books, payment, opposite(posting), { reason: "reversal", paymentId: payment.id });
  }
  const reversed = savePayment(books, {
    ...payment,
    status: "reversed",
    reason,
    countedUnits: 0n,
    expected: payment.countedUnits > 0n,
    shortfallHandled: false,
    confirmations: 0,
    reversedAt: books.now,
    postings: [],
  });
  withdrawReviews(books, openReviews(books, payment));
  return reversed;
}
