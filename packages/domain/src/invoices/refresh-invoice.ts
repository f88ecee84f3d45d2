import { sumUnits } from "@hookledger/schemas";
import { findAddress } from "../addresses.ts";
import { announce, placeToken } from "../announce.ts";
import type { Books } from "../books/books.ts";
import { nextVersion, sameFields } from "../books/revise.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";
import { creditInvoice } from "../payments/decide-payment.ts";
import { keptUnits } from "../payments/shares.ts";
import { findNetwork, settingsOf } from "../settings.ts";
import { invoiceView } from "../views/invoice-view.ts";
import { invoiceStatus, isUnderWay } from "./invoice-status.ts";
import { handleShortfall, withdrawShortfall } from "./shortfall.ts";
import { closesAt, releasedAt } from "./tenancy.ts";
import { countedUnits, isEnough, paymentsOf } from "./totals.ts";

/**
 * Derives an invoice from its payments and announces what changed. It runs once, when a record ends, so the steps
 * within a record are never announced. `before` is the invoice as the record found it.
 */
export function refreshInvoice(books: Books, id: string, before: InvoiceRow | null): void {
  creditCompletingDust(books, books.require("invoices", id));
  let invoice = derive(books, id);
  if (invoice.status === "paid") withdrawShortfall(books, invoice);
  if (invoice.status === "partially_paid") {
    handleShortfall(books, invoice);
    invoice = derive(books, id);
  }
  if (before && sameFields(before, invoice)) return;

  invoice = nextVersion(books, invoice);
  books.put("invoices", invoice);
  releaseAddress(books, invoice);
  const owesLess = invoice.status === "underpaid" && invoice.countedUnits !== before?.countedUnits;
  if (before?.status === "paid" && invoice.status !== "paid") announceInvoice(books, invoice, "reversed");
  if (before?.status !== invoice.status || owesLess) announceInvoice(books, invoice, invoice.status);
}

function derive(books: Books, id: string): InvoiceRow {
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

/** A surplus is received though it does not count. Of another asset, only what an operator accepted it as is. */
function receivedUnits(invoice: InvoiceRow, payment: PaymentRow): bigint {
  if (payment.status !== "confirmed") return 0n;
  const { network, asset, decimals } = payment;
  const sameAsset = network === invoice.network && asset === invoice.asset && decimals === invoice.decimals;
  return sameAsset ? keptUnits(payment) : payment.countedUnits;
}

/** Dust that came before the payment which it completes counts just as if it had come after. */
function creditCompletingDust(books: Books, invoice: InvoiceRow): void {
  const dust = paymentsOf(books, invoice.id).filter(({ reason, expected }) => reason === "dust" && expected);
  if (dust.length === 0) return;
  if (!isEnough(invoice, countedUnits(books, invoice) + sumUnits(dust.map(({ units }) => units ?? 0n)))) return;
  for (const payment of dust) {
    if (isEnough(invoice, countedUnits(books, invoice))) return;
    creditInvoice(books, payment, invoice);
  }
}

function releaseAddress(books: Books, invoice: InvoiceRow): void {
  const network = invoice.hosted ? undefined : findNetwork(settingsOf(books), invoice.network);
  const address = network && findAddress(books, network, invoice.address);
  const freeAt = releasedAt(invoice);
  if (address?.invoiceId === invoice.id && address.freeAt !== freeAt) {
    books.put("addresses", { ...address, freeAt, position: books.checkpoint.position });
  }
}

function announceInvoice(books: Books, invoice: InvoiceRow, what: InvoiceRow["status"] | "reversed"): void {
  const subject = ["invoice", what, placeToken(invoice)];
  const deliveryId = paymentsOf(books, invoice.id).findLast(
    ({ trail }) => trail.at(-1) === books.checkpoint.position,
  )?.deliveryId;
  announce(books, { entity: invoice, deliveryId, type: `invoice.${what}`, subject, data: invoiceView(invoice) });
}
