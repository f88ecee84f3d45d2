import type { HoldReason } from "@hookledger/schemas";
import { customerAccount, holdingAccount, SALES, SUSPENSE } from "../accounts.ts";
import type { Books } from "../books/books.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";
import { countedUnits, isEnough } from "../invoices/totals.ts";
import { reviewByPolicy } from "../reviews/review-by-policy.ts";
import { findAsset, findNetwork, policyOf, settingsOf } from "../settings.ts";
import type { Match } from "./match-payment.ts";
import { post, savePayment } from "./save-payment.ts";

/** Money that may not be ours, or has no worth that we know, stays out of the journal until an operator says. */
const UNBOOKED: HoldReason[] = ["unlisted_asset", "unknown_address", "too_old"];

/** Credits, holds or drops a verified payment that is deep enough. */
export function decidePayment(books: Books, payment: PaymentRow & { units: bigint }, match: Match): void {
  const { invoice, hold } = match;
  if (isIdleDust(books, payment, match)) {
    savePayment(books, { ...payment, status: "failed", reason: "dust", expected: invoice !== null && hold === null });
  } else if (hold !== null) {
    holdPayment(books, payment, hold, { reviewed: hold !== "unlisted_asset" || match.live });
  } else if (invoice) {
    creditInvoice(books, payment, invoice);
  } else {
    const account = customerAccount(payment.reference ?? "");
    savePayment(books, confirmed(books, receive(books, payment, account, payment.units), payment.units));
  }
}

/** Dust is worth nobody's time, unless it is just what an invoice lacks. */
export function isIdleDust(books: Books, payment: PaymentRow & { units: bigint }, { invoice, hold }: Match): boolean {
  if (payment.units >= dustLimit(books, payment)) return false;
  return !(invoice && hold === null && isEnough(invoice, countedUnits(books, invoice) + payment.units));
}

export function creditInvoice(books: Books, payment: PaymentRow, invoice: InvoiceRow): void {
  const units = payment.units ?? 0n;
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
  const booked = UNBOOKED.includes(reason) ? payment : receive(books, payment, SUSPENSE, payment.units ?? 0n);
  const saved = savePayment(books, { ...booked, status: "held", reason, expected: false });
  if (reviewed) reviewByPolicy(books, saved, reason, payment.units, reason === "late" ? policyOf(books).late : "hold");
}

export function confirmed(books: Books, payment: PaymentRow, creditedUnits: bigint): PaymentRow {
  return { ...payment, status: "confirmed", reason: null, expected: false, creditedUnits, confirmedAt: books.now };
}

/** Books money as having arrived where it sits, for an account. */
export function receive(books: Books, payment: PaymentRow, account: string, units: bigint): PaymentRow {
  return post(books, payment, { debit: holdingAccount(payment), credit: account, units }, { reason: "payment" });
}

function dustLimit(books: Books, { network, contract }: PaymentRow): bigint {
  const listing = findNetwork(settingsOf(books), network);
  return (listing && findAsset(listing, contract)?.minUnits) ?? 0n;
}
