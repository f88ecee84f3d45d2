import type { Books } from "../books/books.ts";
import { isHosted } from "../books/places.ts";
import type { InvoiceRow } from "../books/rows.ts";
import { paysReferenceOnce } from "../books/rules-version.ts";
import { settingsOf } from "../books/settings.ts";
import { countedUnits, isEnough } from "./invoice.ts";

/**
 * Whether another invoice with the same reference is paid. An invoice that has expired gives up its reference, and yet
 * money that was sent to it in time may still be found. The shop ships on `invoice.paid`, so only one of them may say it.
 */
export function isNamesakePaid(books: Books, { id, reference, environment }: InvoiceRow): boolean {
  if (reference === null || !paysReferenceOnce(settingsOf(books).rules)) return false;
  return books
    .invoicesWithReference(reference)
    .filter((other) => other.id !== id && other.environment === environment)
    .some((other) => (isHosted(other) ? other.status === "paid" : isEnough(other, countedUnits(books, other))));
}
