import type { FactOf } from "@hookledger/schemas";
import { customerAccount, SALES, SUSPENSE } from "../accounts.ts";
import { findAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import type { Decision, InvoiceRow, PaymentRow, ReviewRow } from "../books/rows.ts";
import { requireInvoice } from "../invoices/close-invoice.ts";
import { confirmed } from "../payments/decide-payment.ts";
import { post, savePayment } from "../payments/save-payment.ts";
import { Refusal, requireAmount } from "../refusal.ts";
import { findNetwork, settingsOf } from "../settings.ts";
import { saveReview } from "./open-review.ts";
import { causeOf } from "./refund.ts";
import { type Matter, refuseOtherAmount, vouchFor, whyNotBookable } from "./vouch.ts";

/** The shop keeps the money. The part of an underpaid invoice is in sales already, so keeping that takes no entry. */
export function creditReview(books: Books, found: Matter, command: FactOf<"review.resolve">, decision: Decision): void {
  const obstacle = whyNotBookable(books, found.payment);
  if (obstacle) throw new Refusal("conflict", obstacle);
  const invoice = invoiceToCredit(books, found.payment, command.invoiceId);
  const matter = vouchFor(books, found, command.amount);
  const { review, payment } = matter;

  if (payment.status === "held") {
    // Where nothing stated the payment's size, `amount` has done so, and does not price it as well.
    const amount = found.payment.units === null ? null : command.amount;
    if (invoice) payInvoice(books, matter, invoice, worthTo(invoice, review, amount), decision);
    else payWithoutInvoice(books, matter, amount, decision);
  } else {
    refuseOtherAmount(review, command.amount);
    if (review.reason === "overpaid") keepSurplus(books, matter, decision);
  }
  saveReview(books, { ...review, status: "resolved", decisions: [decision] }, "resolved");
}

/** The invoice that the operator names, or else the payment's own. */
function invoiceToCredit(books: Books, payment: PaymentRow, namedId: string | null): InvoiceRow | null {
  const id = namedId ?? payment.invoiceId;
  if (id !== payment.invoiceId && (payment.status !== "held" || payment.source !== null)) {
    throw new Refusal("invalid", "only a payment that is held on a chain can move to another invoice");
  }
  const invoice = id === null ? null : requireInvoice(books, id);
  if (invoice && invoice.environment !== payment.environment) {
    throw new Refusal("invalid", `${payment.environment} money can't pay a ${invoice.environment} invoice`);
  }
  return invoice;
}

/** There are no exchange rates here: one symbol is worth the same on every chain, and the operator prices the rest. */
function worthTo(invoice: InvoiceRow, review: ReviewRow, amount: string | null): bigint {
  if (invoice.asset === review.asset) {
    refuseOtherAmount(review, amount);
    return ((review.units ?? 0n) * 10n ** BigInt(invoice.decimals)) / 10n ** BigInt(review.decimals ?? 0);
  }
  if (amount !== null) return requireAmount(amount, invoice.decimals);
  if (invoice.status === "paid" || review.reason === "unverifiable" || review.reason === "amount_unknown") return 0n;
  throw new Refusal("invalid", `give the amount of ${invoice.asset} that this ${review.asset} pays of the invoice`);
}

function payInvoice(books: Books, matter: Matter, invoice: InvoiceRow, countedUnits: bigint, decision: Decision): void {
  const owner = { kind: "invoice", invoiceId: invoice.id, reference: invoice.reference, countedUnits } as const;
  confirmHeld(books, { ...matter, payment: { ...matter.payment, ...owner } }, SALES, decision);
}

/** It goes to the customer whose deposit address it reached, or else to sales. */
function payWithoutInvoice(books: Books, { review, payment }: Matter, amount: string | null, decision: Decision): void {
  refuseOtherAmount(review, amount);
  const network = findNetwork(settingsOf(books), payment.network);
  const address = network && findAddress(books, network, payment.address);
  const reference = address?.kind === "deposit" ? address.reference : null;
  const owned: PaymentRow = { ...payment, kind: reference === null ? "invoice" : "deposit", reference };
  confirmHeld(books, { review, payment: owned }, reference === null ? SALES : customerAccount(reference), decision);
}

function confirmHeld(books: Books, matter: Matter, account: string, decision: Decision): void {
  savePayment(books, confirmed(books, release(books, matter, account, decision), matter.review.units ?? 0n));
}

function keepSurplus(books: Books, matter: Matter, decision: Decision): void {
  const kept = release(books, matter, SALES, decision);
  savePayment(books, { ...kept, countedUnits: kept.countedUnits + (matter.review.units ?? 0n) });
}

/** Moves a review's money out of suspense. An operator has chosen to keep it, so `policy.underpaid` leaves it alone. */
function release(books: Books, { review, payment }: Matter, account: string, decision: Decision): PaymentRow {
  const posting = { debit: SUSPENSE, credit: account, units: review.units ?? 0n };
  return { ...post(books, payment, posting, causeOf(decision)), shortfallHandled: true };
}
