import type { HoldReason, Network } from "@hookledger/schemas";
import { customerAccount, SALES, SUSPENSE } from "../accounts.ts";
import type { Books } from "../books/books.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";
import { countedUnits, isEnough } from "../invoices/totals.ts";
import { openReview } from "../reviews/open-review.ts";
import { bookSentRefund, sentBackUnits } from "../reviews/refund.ts";
import { reviewByPolicy } from "../reviews/review-by-policy.ts";
import { denominationOn, findAsset, findNetwork, policyOf, settingsOf } from "../settings.ts";
import type { Match } from "./match-payment.ts";
import { receive, savePayment } from "./save-payment.ts";
import { keptUnits } from "./shares.ts";

/** Money that may not be ours, or has no worth that we know, stays out of the journal until an operator says. */
const UNBOOKED: HoldReason[] = ["unlisted_asset", "unknown_address", "too_old"];

/** Credits, holds or drops a verified payment that is deep enough. */
export function decidePayment(books: Books, verified: PaymentRow & { units: bigint }, match: Match): void {
  const { invoice, hold } = match;
  // What was sent back before a reorg must be neither credited nor refunded when the payment is mined again.
  const sentBack = sentBackUnits(books, verified);
  const payment = hold !== null && UNBOOKED.includes(hold) ? verified : bookSentRefund(books, verified, sentBack);

  if (sentBack === verified.units) {
    holdPayment(books, payment, hold ?? "extra", { reviewed: false });
  } else if (sentBack === 0n && isIdleDust(books, verified, match)) {
    savePayment(books, { ...payment, status: "failed", reason: "dust" });
  } else if (hold !== null) {
    holdPayment(books, payment, hold, { reviewed: hold !== "unlisted_asset" || match.live });
  } else if (invoice) {
    creditInvoice(books, payment, invoice);
  } else {
    const [account, units] = [customerAccount(payment.reference ?? ""), keptUnits(payment)];
    savePayment(books, confirmed(books, receive(books, payment, account, units), units));
  }
}

/** Dust is worth nobody's time, unless it is just what an invoice lacks. */
export function isIdleDust(books: Books, payment: PaymentRow & { units: bigint }, { invoice, hold }: Match): boolean {
  if (payment.units >= dustLimit(books, payment)) return false;
  return !(invoice && hold === null && isEnough(invoice, countedUnits(books, invoice) + payment.units));
}

export function creditInvoice(books: Books, payment: PaymentRow, invoice: InvoiceRow): void {
  const units = keptUnits(payment);
  const over = countedUnits(books, invoice) + units - (invoice.units ?? 0n);
  const choice = policyOf(books).overpaid;
  const surplus = choice === "credit" || over < dustLimit(books, payment) ? 0n : over;
  const credited = units - surplus;

  const booked = receive(books, receive(books, payment, SALES, credited), SUSPENSE, surplus);
  const saved = savePayment(books, { ...confirmed(books, booked, credited), countedUnits: credited });
  if (surplus > 0n) reviewByPolicy(books, saved, "overpaid", surplus, choice);
}

export function holdPayment(
  books: Books,
  payment: PaymentRow,
  reason: HoldReason,
  { reviewed } = { reviewed: true },
): void {
  const units = payment.units === null ? null : keptUnits(payment);
  const booked = UNBOOKED.includes(reason) ? payment : receive(books, payment, SUSPENSE, units ?? 0n);
  const saved = savePayment(books, { ...booked, status: "held", reason, expected: false });
  if (reviewed) reviewByPolicy(books, saved, reason, units, reason === "late" ? policyOf(books).late : "hold");
}

/** An unlisted token is mostly spam, and has no review. Once the shop lists it, an operator can credit it after all. */
export function reviewOnceListed(books: Books, network: Network, payment: PaymentRow): void {
  if (payment.reason !== "unlisted_asset" || payment.reviewIds.length > 0 || !findAsset(network, payment.contract))
    return;
  openReview(books, { ...payment, ...denominationOn(network, payment.contract) }, "unlisted_asset", payment.units);
}

export function confirmed(books: Books, payment: PaymentRow, creditedUnits: bigint): PaymentRow {
  return { ...payment, status: "confirmed", reason: null, expected: false, creditedUnits, confirmedAt: books.now };
}

function dustLimit(books: Books, { network, contract }: PaymentRow): bigint {
  const listing = findNetwork(settingsOf(books), network);
  return (listing && findAsset(listing, contract)?.minUnits) ?? 0n;
}
