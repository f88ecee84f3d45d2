import type { HoldReason, Network } from "@hookledger/schemas";
import { countsAt, findAddress, useAt, workingUseAt } from "../books/addresses.ts";
import type { Books } from "../books/books.ts";
import type { AddressRow, InvoiceRow } from "../books/rows.ts";
import { findAsset, mayBeAnnounced, policyOf } from "../books/settings.ts";
import { closesAt, countedUnits, isEnough, releasedAt } from "../invoices/invoice.ts";

/** When a payment was made, and when we first knew of it. */
export interface Timing {
  madeAt: number;
  seenAt: number;
  /** `madeAt` as it was before any reorg or replacement. Whose money it is goes by this. */
  firstMadeAt: number;
}

/** Whom a payment is for, as the books stand. */
export interface Match {
  /** The customer whose deposit address it reached. */
  depositor: string | null;
  invoice: InvoiceRow | null;
  /** The invoice was still waiting for money when the payment was made. */
  live: boolean;
  /** Why no rule credits it, or null if one does. */
  hold: HoldReason | null;
}

export function matchPayment(
  books: Books,
  network: Network,
  { to, contract }: { to: string; contract: string | null },
  timing: Timing,
): Match {
  const asset = findAsset(network, contract);
  const address = findAddress(books, network, to);
  const ours = address !== null && countsAt(address, network, timing.madeAt);
  const use = address && workingUseAt(address, timing.firstMadeAt);
  const depositor = use?.kind === "deposit" ? use.reference : null;
  const invoice = ours && depositor === null ? invoiceAt(books, address, timing, network.slackMs) : null;
  const paid = invoice !== null && isEnough(invoice, countedUnits(books, invoice));
  const onTime = invoice !== null && timing.madeAt < closesAt(invoice);

  function hold(): HoldReason | null {
    if (!asset) return "unlisted_asset";
    if (!address) return "unknown_address";
    if (!ours) return "too_old";
    if (invoice ? invoice.network !== network.id : !(network.id in address.networks)) return "wrong_chain";
    if (useAt(address, timing.firstMadeAt).kind === "retired") return "retired_address";
    if (depositor !== null) return null;
    if (!invoice) return "extra";
    // Decimals that were mended since the invoice was made would make its amount mean another sum.
    if (invoice.contract !== contract || invoice.decimals !== asset.decimals) return "wrong_asset";
    if (paid) return "extra";
    if (onTime || (policyOf(books).late === "credit" && invoice.cancelledAt === null)) return null;
    return "late";
  }

  const reason = hold() ?? (mayBeAnnounced(books, timing.madeAt) ? "maybe_announced" : null);
  return { depositor, invoice, live: onTime && !paid, hold: reason };
}

/**
 * The invoice that had the address when the payment was made. A block's timestamp may lag, so a payment that seems
 * a little older than an invoice is that invoice's too, unless another had the address or we saw the payment first.
 */
function invoiceAt(books: Books, address: AddressRow, timing: Timing, slackMs: number): InvoiceRow | null {
  let next: InvoiceRow | null = null;
  for (let id = address.invoiceId; id !== null; id = next.previousId) {
    const invoice: InvoiceRow = books.require("invoices", id);
    if (invoice.createdAt <= timing.firstMadeAt) {
      if (timing.firstMadeAt < releasedAt(invoice)) return invoice;
      break;
    }
    next = invoice;
  }
  return next && next.createdAt - slackMs <= timing.firstMadeAt && next.createdAt <= timing.seenAt ? next : null;
}
