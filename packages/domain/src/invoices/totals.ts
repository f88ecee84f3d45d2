import { sumUnits } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";

export function paymentsOf(books: Books, invoiceId: string): PaymentRow[] {
  return books.require("invoices", invoiceId).paymentIds.map((id) => books.require("payments", id));
}

/** What counts toward an invoice right now. The row's own figure is only brought up to date when a record ends. */
export function countedUnits(books: Books, invoice: InvoiceRow): bigint {
  return sumUnits(paymentsOf(books, invoice.id).map((payment) => payment.countedUnits));
}

export function isEnough(invoice: InvoiceRow, units: bigint): boolean {
  return invoice.enoughUnits !== null && units >= invoice.enoughUnits;
}
