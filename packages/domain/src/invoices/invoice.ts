import { MAX_INSTANT_MS, sumUnits } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";

/** What every invoice starts with. It gets its first version when its record ends. */
export const BLANK_INVOICE: InvoiceRow = {
  id: "",
  reference: null,
  environment: "test",
  network: "",
  chain: null,
  source: null,
  asset: "",
  decimals: 0,
  units: null,
  enoughUnits: null,
  createdAt: 0,
  expiresAt: null,
  version: 0,
  trail: [],
  entered: {},
  status: "open",
  contract: null,
  countedUnits: 0n,
  receivedUnits: 0n,
  pendingUnits: 0n,
  address: null,
  previousId: null,
  cancelledAt: null,
  paidAt: null,
  dueAt: null,
  watchMs: 0,
  metadata: {},
  hosted: null,
  paymentIds: [],
};

export function paymentsOf(books: Books, invoiceId: string): PaymentRow[] {
  return books.require("invoices", invoiceId).paymentIds.map((id) => books.require("payments", id));
}

/** Keeps the invoices' lists of payments in step with a payment that has changed, and has them derived again. */
export function listPayment(books: Books, previous: PaymentRow | null, saved: PaymentRow): void {
  if (saved === previous) return;
  if (previous?.invoiceId && previous.invoiceId !== saved.invoiceId) {
    const left = books.require("invoices", previous.invoiceId);
    books.changeInvoice({ ...left, paymentIds: left.paymentIds.filter((id) => id !== saved.id) });
  }
  if (saved.invoiceId) {
    const invoice = books.require("invoices", saved.invoiceId);
    if (previous?.invoiceId === invoice.id) books.touchInvoice(invoice.id);
    else books.changeInvoice({ ...invoice, paymentIds: [...invoice.paymentIds, saved.id] });
  }
}

/** What counts toward an invoice right now. The row's own figure is only brought up to date when a record ends. */
export function countedUnits(books: Books, invoice: InvoiceRow): bigint {
  return sumUnits(paymentsOf(books, invoice.id).map((payment) => payment.countedUnits));
}

export function isEnough(invoice: InvoiceRow, units: bigint): boolean {
  return invoice.enoughUnits !== null && units >= invoice.enoughUnits;
}

/** A payment made before this is on time. */
export function closesAt({ expiresAt, cancelledAt }: InvoiceRow): number {
  return Math.min(expiresAt ?? MAX_INSTANT_MS, cancelledAt ?? MAX_INSTANT_MS);
}

/** Whether it still asks for money. */
export function isLive(invoice: InvoiceRow, now: number): boolean {
  return invoice.status !== "paid" && now < closesAt(invoice);
}

/** The end of the watch period, in which money that reaches the address is still taken to be meant for this invoice. */
export function releasedAt(invoice: InvoiceRow): number {
  return Math.min(Math.min(closesAt(invoice), invoice.paidAt ?? MAX_INSTANT_MS) + invoice.watchMs, MAX_INSTANT_MS);
}
