import { type HostedStage, type InvoiceStatus, sumUnits } from "@hookledger/schemas";
import { findAddress } from "../books/addresses.ts";
import type { Books } from "../books/books.ts";
import { isHosted, networkOf } from "../books/places.ts";
import { sameFields, saveVersion } from "../books/revise.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";
import { REFUNDS_DUE } from "../journal/accounts.ts";
import { keptUnits, refundedUnits, shareOf } from "../journal/postings.ts";
import { closesAt, isEnough, paymentsOf, releasedAt } from "./invoice.ts";

// No rule sets an invoice's status or totals. They follow from its payments and the time.

const HOSTED_STATUS: Record<HostedStage, InvoiceStatus> = {
  created: "open",
  awaiting: "open",
  processing: "processing",
  underpaid: "underpaid",
  expired: "expired",
  partially_paid: "partially_paid",
  // The provider says that it is paid, and yet the money is not all in the books.
  paid: "processing",
};

export function deriveInvoice(books: Books, id: string): InvoiceRow {
  const stored = books.require("invoices", id);
  const payments = paymentsOf(books, id);
  // Once closed, always closed, even for a record from a machine whose clock is behind.
  const closed = stored.dueAt === null || books.now >= closesAt(stored);
  const invoice = {
    ...stored,
    countedUnits: sumUnits(payments.map((payment) => payment.countedUnits)),
    receivedUnits: sumUnits(payments.map((payment) => receivedUnits(stored, payment))),
    pendingUnits: sumUnits(payments.filter(isUnderWay).map((payment) => payment.units ?? 0n)),
    dueAt: closed ? null : stored.dueAt,
  };
  invoice.status = invoiceStatus(invoice, payments, closed);
  invoice.paidAt = invoice.status === "paid" ? (stored.paidAt ?? stored.hosted?.paidAt ?? books.now) : null;
  return invoice;
}

/** Gives a derived invoice its next version, if it differs from `before`, which is how the record found it. */
export function saveInvoice(books: Books, before: InvoiceRow | null, invoice: InvoiceRow): void {
  if (before && sameFields(before, invoice)) return;
  saveVersion(books, "invoices", before, invoice);
  if (!isHosted(invoice)) releaseAddress(books, invoice);
}

/** Derives a status from an invoice's payments. `invoice` holds their totals. */
function invoiceStatus(invoice: InvoiceRow, payments: PaymentRow[], closed: boolean): InvoiceStatus {
  const { countedUnits } = invoice;
  if (isHosted(invoice)) {
    const { hosted } = invoice;
    const enough = invoice.units === null ? hosted.stage === "paid" : isEnough(invoice, countedUnits);
    if (enough && payments.some(({ status }) => status === "confirmed")) return "paid";
    // The provider has had it all, so nothing more will come to make up for what was refunded.
    if (hosted.stage === "paid" && payments.some((payment) => refundedUnits(payment) > 0n)) return "partially_paid";
    return HOSTED_STATUS[hosted.stage];
  }
  if (isEnough(invoice, countedUnits)) return "paid";
  if (payments.some(isUnderWay)) return "processing";
  if (!closed) return countedUnits > 0n ? "underpaid" : "open";
  if (countedUnits > 0n || payments.some(isPartOwedBack)) return "partially_paid";
  return invoice.cancelledAt === null ? "expired" : "cancelled";
}

function isUnderWay({ status, expected }: PaymentRow): boolean {
  return expected && (status === "detected" || status === "confirming");
}

/** It can no longer help to pay the invoice, but the shop has it until the refund is sent. */
function isPartOwedBack(payment: PaymentRow): boolean {
  return payment.shortfallHandled && shareOf(payment, REFUNDS_DUE) > 0n;
}

/** A surplus is received though it does not count. Of another asset, only what an operator accepted it as is. */
function receivedUnits(invoice: InvoiceRow, payment: PaymentRow): bigint {
  if (payment.status !== "confirmed") return 0n;
  const { network, asset, decimals } = payment;
  const sameAsset = network === invoice.network && asset === invoice.asset && decimals === invoice.decimals;
  return sameAsset ? keptUnits(payment) : payment.countedUnits;
}

function releaseAddress(books: Books, invoice: InvoiceRow): void {
  const address = findAddress(books, networkOf(books, invoice), invoice.address);
  const freeAt = releasedAt(invoice);
  if (address?.invoiceId === invoice.id && address.freeAt !== freeAt) {
    books.put("addresses", { ...address, freeAt, position: books.checkpoint.position });
  }
}
