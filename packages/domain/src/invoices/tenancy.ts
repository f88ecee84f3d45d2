import { MAX_INSTANT_MS } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { AddressRow, InvoiceRow } from "../books/rows.ts";

/** When a payment was made, and when we first knew of it. */
export interface Timing {
  madeAt: number;
  seenAt: number;
}

/** A payment made before this is on time. */
export function closesAt({ expiresAt, cancelledAt }: InvoiceRow): number {
  return Math.min(expiresAt ?? MAX_INSTANT_MS, cancelledAt ?? MAX_INSTANT_MS);
}

/** The end of the watch period, in which money that reaches the address is still taken to be meant for this invoice. */
export function releasedAt(invoice: InvoiceRow): number {
  return Math.min(Math.min(closesAt(invoice), invoice.paidAt ?? MAX_INSTANT_MS) + invoice.watchMs, MAX_INSTANT_MS);
}

/**
 * The invoice that had the address when the payment was made. A block's timestamp may lag, so a payment that seems
 * a little older than an invoice is that invoice's too, unless another had the address or we saw the payment first.
 */
export function invoiceAt(books: Books, address: AddressRow, timing: Timing, slackMs: number): InvoiceRow | null {
  let next: InvoiceRow | null = null;
  for (let id = address.invoiceId; id !== null; id = next.previousId) {
    const invoice: InvoiceRow = books.require("invoices", id);
    if (invoice.createdAt <= timing.madeAt) {
      if (timing.madeAt < releasedAt(invoice)) return invoice;
      break;
    }
    next = invoice;
  }
  return next && next.createdAt - slackMs <= timing.madeAt && next.createdAt <= timing.seenAt ? next : null;
}
