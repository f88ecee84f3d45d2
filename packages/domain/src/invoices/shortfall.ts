import type { Books } from "../books/books.ts";
import type { InvoiceRow } from "../books/rows.ts";
import { savePayment } from "../payments/save-payment.ts";
import { openReviews, withdrawReviews } from "../reviews/open-review.ts";
import { reviewByPolicy } from "../reviews/review-by-policy.ts";
import { policyOf } from "../settings.ts";
import { paymentsOf } from "./totals.ts";

/** Applies `policy.underpaid` to each part of an invoice that closed short. Each part has its own sender to refund. */
export function handleShortfall(books: Books, invoice: InvoiceRow): void {
  const payments = paymentsOf(books, invoice.id);
  // What a reorg took is usually mined again within minutes, and a refund can't be taken back.
  if (payments.some(({ status, expected }) => status === "reversed" && expected)) return;
  const choice = policyOf(books).underpaid;
  for (const payment of payments.filter((each) => each.countedUnits > 0n && !each.shortfallHandled)) {
    const handled = savePayment(books, { ...payment, shortfallHandled: true });
    if (choice !== "credit") reviewByPolicy(books, handled, "underpaid", payment.countedUnits, choice);
  }
}

/** The rest has come after all, so nobody needs to decide about the parts. */
export function withdrawShortfall(books: Books, invoice: InvoiceRow): void {
  for (const payment of paymentsOf(books, invoice.id).filter(({ shortfallHandled }) => shortfallHandled)) {
    const reviews = openReviews(books, payment).filter(
      ({ reason, status }) => reason === "underpaid" && status === "open",
    );
    withdrawReviews(books, reviews);
    if (reviews.length > 0) savePayment(books, { ...payment, shortfallHandled: false });
  }
}
