import type { FactOf } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import { requireInvoice } from "./close-invoice.ts";

/** A provider's news of an invoice can't carry the shop's own metadata, so that comes apart. */
export function describeInvoice(books: Books, { id, metadata }: FactOf<"invoice.describe">): void {
  const invoice = requireInvoice(books, id);
  if (JSON.stringify(metadata) !== JSON.stringify(invoice.metadata)) books.changeInvoice({ ...invoice, metadata });
}
