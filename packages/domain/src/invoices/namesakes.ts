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
 *
 * A hosted invoice may be made at the provider, with one reference for many orders. So it shares its order with another
 * only if one of the two has closed unpaid.
 */
export function isNamesakePaid(books: Books, invoice: InvoiceRow): boolean {
  return paidNamesakes(books, invoice).some(
    (other) => !isHosted(invoice) || hasClosedUnpaid(invoice) || hasClosedUnpaid(other),
  );
}

/** Release 0.1.0 did not fill `entered`, so the stage at which it left a hosted invoice counts too. */
function hasClosedUnpaid({ entered, hosted }: InvoiceRow): boolean {
  return CLOSED_UNPAID.some((status) => entered[status] || hosted?.money?.stageAtUpgrade === status);
}

function paidNamesakes(books: Books, { id, reference, environment }: InvoiceRow): InvoiceRow[] {
  if (reference === null || !paysReferenceOnce(settingsOf(books).rules)) return [];
  return books
    .invoicesWithReference(reference)
    .filter((other) => other.id !== id && other.environment === environment)
    .filter((other) => (isHosted(other) ? other.status === "paid" : isEnough(other, countedUnits(books, other))));
}
