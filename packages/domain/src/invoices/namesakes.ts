import type { InvoiceStatus } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import { isHosted } from "../books/places.ts";
import type { InvoiceRow } from "../books/rows.ts";
import { paysReferenceOnce } from "../books/rules-version.ts";
import { settingsOf } from "../books/settings.ts";
import { countedUnits, isEnough } from "./invoice.ts";

const CLOSED_UNPAID: InvoiceStatus[] = ["expired", "cancelled", "partially_paid"];

/**
 * Whether another invoice with the same reference is paid. An invoice that has expired gives up its reference, and yet
 * money that was sent to it in time may still be found. The shop ships on `invoice.paid`, so only one of them may say it.
 */
export function isNamesakePaid(books: Books, invoice: InvoiceRow): boolean {
  return paidNamesakes(books, invoice).length > 0;
}

/**
 * The same for an invoice that a provider hosts. Those may be made at the provider, with one reference for many orders,
 * so only an invoice that has closed unpaid and its successor count as the same order.
 */
export function isOrderPaidElsewhere(books: Books, invoice: InvoiceRow): boolean {
  const hasClosed = ({ entered }: InvoiceRow): boolean => CLOSED_UNPAID.some((status) => entered[status]);
  return paidNamesakes(books, invoice).some((other) => hasClosed(invoice) || hasClosed(other));
}

function paidNamesakes(books: Books, { id, reference, environment }: InvoiceRow): InvoiceRow[] {
  if (reference === null || !paysReferenceOnce(settingsOf(books).rules)) return [];
  return books
    .invoicesWithReference(reference)
    .filter((other) => other.id !== id && other.environment === environment)
    .filter((other) => (isHosted(other) ? other.status === "paid" : isEnough(other, countedUnits(books, other))));
}
