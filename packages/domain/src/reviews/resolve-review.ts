import { type FactOf, formatAmount } from "@hookledger/schemas";
import { customerAccount, SALES, SUSPENSE } from "../accounts.ts";
import { findAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import type { Decision, InvoiceRow, PaymentRow, ReviewRow } from "../books/rows.ts";
import { requireInvoice } from "../invoices/close-invoice.ts";
import { confirmed, receive } from "../payments/decide-payment.ts";
import { post, savePayment } from "../payments/save-payment.ts";
import { Refusal, requireAmount } from "../refusal.ts";
import { denominationOn, findNetwork, settingsOf } from "../settings.ts";
import { saveReview } from "./open-review.ts";
import { causeOf, closeRefund, oweRefund } from "./refund.ts";

type Command = FactOf<"review.resolve">;

export function resolveReview(books: Books, command: Command): void {
  const { action, by, note, refundTxid } = command;
  const decision: Decision = { action, by, note, refundTxid, at: books.now };
  const review = books.get("reviews", command.id);
  if (!review) throw new Refusal("not_found", `there is no review ${command.id}`);

  if (review.status === "refund_due" && refundTxid !== null) {
    closeRefund(books, review, decision);
  } else if (review.status !== "open") {
    const state = review.status === "refund_due" ? "resolved, and waits only for a refund_txid" : review.status;
    throw new Refusal("conflict", `the review is already ${state}`);
  } else if (action === "dismiss") {
    saveReview(books, { ...review, status: "resolved", decisions: [decision] }, "resolved");
  } else if (review.paymentId === null) {
    throw new Refusal("invalid", "this review has no payment: book the money as an adjustment, then dismiss it");
  } else if (action === "credit") {
    credit(books, review, books.require("payments", review.paymentId), command, decision);
  } else {
    refund(books, review, books.require("payments", review.paymentId), command, decision);
  }
}

function refund(books: Books, review: ReviewRow, found: PaymentRow, command: Command, decision: Decision): void {
  const payment = whyNotBookable(books, found) ? found : intoSuspense(books, found, command);
  const priced = pricedLike(review, payment);
  refuseOtherAmount(priced, command);
  const owed = oweRefund(books, priced, payment, { ...decision, refundTxid: null });
  if (decision.refundTxid !== null) closeRefund(books, owed, decision);
}

function credit(books: Books, review: ReviewRow, found: PaymentRow, command: Command, decision: Decision): void {
  const obstacle = whyNotBookable(books, found);
  if (obstacle) throw new Refusal("conflict", obstacle);
  const payment = intoSuspense(books, found, command);
  const priced = pricedLike(review, payment);
  const units = priced.units ?? 0n;
  const moves = command.invoiceId !== null && command.invoiceId !== payment.invoiceId;
  if (moves && (payment.status !== "held" || payment.source !== null)) {
    throw new Refusal("invalid", "only a payment that is held on a chain can move to another invoice");
  }

  if (payment.status === "held") {
    savePayment(
      books,
      creditHeld(
        books,
        priced,
        payment,
        { ...command, amount: found.units === null ? null : command.amount },
        decision,
      ),
    );
  } else {
    refuseOtherAmount(priced, command);
    // The part of an underpaid invoice is in sales already, so keeping it takes no entry.
    if (review.reason === "overpaid") {
      const kept = post(books, payment, { debit: SUSPENSE, credit: SALES, units }, causeOf(decision));
      savePayment(books, { ...kept, countedUnits: kept.countedUnits + units, shortfallHandled: true });
    }
  }
  saveReview(books, { ...priced, status: "resolved", decisions: [decision] }, "resolved");
}

/** Confirms a held payment: to the invoice that the operator names, else to its own invoice or customer. */
function creditHeld(
  books: Books,
  review: ReviewRow,
  payment: PaymentRow,
  command: Command,
  decision: Decision,
): PaymentRow {
  const units = review.units ?? 0n;
  const invoiceId = command.invoiceId ?? payment.invoiceId;
  const invoice = invoiceId === null ? null : requireInvoice(books, invoiceId);
  if (invoice && invoice.environment !== payment.environment) {
    throw new Refusal("invalid", `${payment.environment} money can't pay a ${invoice.environment} invoice`);
  }
  if (!invoice || invoice.asset === payment.asset) refuseOtherAmount(review, command);

  const customer = invoice ? null : customerOf(books, payment);
  const owned: PaymentRow = {
    ...payment,
    kind: customer === null ? "invoice" : "deposit",
    invoiceId,
    reference: invoice ? invoice.reference : customer,
    countedUnits: invoice ? worthTo(invoice, payment, command.amount) : 0n,
    shortfallHandled: true,
  };
  const account = customer === null ? SALES : customerAccount(customer);
  return confirmed(books, post(books, owned, { debit: SUSPENSE, credit: account, units }, causeOf(decision)), units);
}

/** There are no exchange rates here: one symbol is worth the same on every chain, and the operator prices the rest. */
function worthTo(invoice: InvoiceRow, payment: PaymentRow, amount: string | null): bigint {
  if (invoice.asset === payment.asset) {
    return ((payment.units ?? 0n) * 10n ** BigInt(invoice.decimals)) / 10n ** BigInt(payment.decimals ?? 0);
  }
  if (amount !== null) return requireAmount(amount, invoice.decimals);
  if (invoice.status === "paid" || payment.reason === "unverifiable" || payment.reason === "amount_unknown") return 0n;
  throw new Refusal("invalid", `give the amount of ${invoice.asset} that this ${payment.asset} pays of the invoice`);
}

function customerOf(books: Books, payment: PaymentRow): string | null {
  const network = findNetwork(settingsOf(books), payment.network);
  const address = network && findAddress(books, network, payment.address);
  return address?.kind === "deposit" ? address.reference : null;
}

function whyNotBookable(books: Books, payment: PaymentRow): string | null {
  const network = findNetwork(settingsOf(books), payment.network);
  if (!network || payment.postings.length > 0) return null;
  if (denominationOn(network, payment.contract).asset === null) {
    return `the asset is not listed: add ${payment.contract} to chains.${network.chain}.assets first`;
  }
  return findAddress(books, network, payment.address) ? null : `register the address ${payment.address} first`;
}

/** Books a payment that was held with no entry, now that an operator vouches for it. */
function intoSuspense(books: Books, payment: PaymentRow, { amount }: Command): PaymentRow {
  if (payment.postings.length > 0) return payment;
  const network = findNetwork(settingsOf(books), payment.network);
  const listed = network ? { ...payment, ...denominationOn(network, payment.contract) } : payment;
  if (listed.units === null && amount === null) {
    throw new Refusal("invalid", `nothing states how much this payment is: give its amount in ${listed.asset}`);
  }
  const units = listed.units ?? requireAmount(amount ?? "", listed.decimals ?? 0);
  return receive(books, { ...listed, units }, SUSPENSE, units);
}

function pricedLike(review: ReviewRow, { asset, decimals, units }: PaymentRow): ReviewRow {
  return { ...review, asset, decimals, units: review.units ?? units };
}

function refuseOtherAmount({ units, decimals }: ReviewRow, { amount }: Command): void {
  if (amount === null || units === null || decimals === null || requireAmount(amount, decimals) === units) return;
  const whole = formatAmount(units, decimals);
  throw new Refusal("invalid", `a review is resolved whole, and this one is of ${whole}: book a part as an adjustment`);
}
