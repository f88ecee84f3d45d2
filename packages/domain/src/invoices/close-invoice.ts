import type { FactOf } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { InvoiceRow } from "../books/rows.ts";
import { runStep } from "../faults.ts";
import { Refusal } from "../refusal.ts";

export function requireInvoice(books: Books, id: string): InvoiceRow {
  const invoice = books.get("invoices", id);
  if (!invoice) throw new Refusal("not_found", `there is no invoice ${id}`);
  return invoice;
}

export function cancelInvoice(books: Books, { id }: FactOf<"invoice.cancel">): void {
  const invoice = requireInvoice(books, id);
  if (invoice.hosted) throw new Refusal("conflict", `${invoice.network} hosts this invoice, so only it can close it`);
  if (invoice.status === "paid") throw new Refusal("conflict", "the invoice is paid");
  if (invoice.cancelledAt === null) books.changeInvoice({ ...invoice, cancelledAt: books.now });
}

/** Deriving a status compares the invoice's expiry with the record's time, so there is nothing more to do. */
export function expireInvoices(books: Books, { ids }: FactOf<"invoices.due">): void {
  for (const id of ids.filter((each) => books.get("invoices", each)))
    runStep(books, { name: id, retry: () => [{ type: "invoices.due", ids: [id] }] }, () => books.touchInvoice(id));
}
