import type { Fact, LogRecord, MinedBlock, Movement, Network } from "@hookledger/schemas";
import type { Books } from "./books/books.ts";
import { faultId } from "./books/faults.ts";
import { addressId, blockId, hostedInvoiceId, transactionId } from "./books/ids.ts";
import type { SettingsRow } from "./books/rows.ts";
import { findNetwork, NO_SETTINGS } from "./books/settings.ts";
import { endsWait } from "./chain/waits.ts";
import { memoId } from "./commands/memos.ts";

interface Walk {
  books: Books;
  settings: SettingsRow;
  /** Rows that this round has been through. */
  seen: Set<object>;
  /** By network: how many invoices take an address from its pool. */
  draws: Map<string, number>;
}

/**
 * Wants the rows that a batch is likely to read, as far as the rows loaded so far point to them. This is only for
 * speed: a row that it misses is loaded when the fold asks for it.
 */
export function wantForBatch(books: Books, records: LogRecord[]): void {
  const settings = books.want("settings", "settings") ?? NO_SETTINGS;
  const walk: Walk = { books, settings, seen: new Set(), draws: new Map() };
  for (const { key, facts } of records) {
    if (key !== null && books.want("keys", key)) continue;
    for (const fact of facts) wantForFact(walk, fact);
  }
  for (const [network, count] of walk.draws) books.wantPool(network, count);
}

function wantForFact(walk: Walk, fact: Fact): void {
  switch (fact.type) {
    case "settings.changed":
      walk.settings = { ...walk.settings, retired: [...walk.settings.retired, ...fact.settings.networks] };
      wantUnconfirmed(walk);
      break;
    case "decimals.confirmed":
      wantUnconfirmed(walk);
      break;
    case "faults.marked":
      for (const { step } of fact.faults) walk.books.want("faults", faultId(fact.position, fact.recordId, step));
      break;
    case "fault.closed":
      for (const retry of walk.books.want("faults", fact.id)?.retry ?? []) wantForFact(walk, retry);
      break;
    case "transaction.announced":
      wantTransaction(walk, fact.network, fact.txid);
      if (fact.claim) wantEnds(walk, fact.network, [fact.claim]);
      break;
    case "transaction.read":
      wantTransaction(walk, fact.network, fact.txid);
      wantEnds(walk, fact.network, fact.reading.movements, fact.block?.time);
      if (fact.block) wantBlock(walk, fact.network, fact.block.hash, fact.block);
      break;
    case "transaction.missing":
      wantTransaction(walk, fact.network, fact.txid);
      break;
    case "transaction.replaced":
      for (const txid of [fact.txid, fact.by]) wantTransaction(walk, fact.network, txid);
      break;
    case "block.deepened":
    case "block.orphaned":
      wantBlock(walk, fact.network, fact.hash, fact.type === "block.deepened" ? fact : "orphaned");
      break;
    case "hosted.invoice":
      wantInvoice(walk, hostedInvoiceId(fact));
      break;
    case "addresses.register":
    case "addresses.retire":
      for (const { network, address } of fact.addresses)
        wantAddress(walk, findNetwork(walk.settings, network), address);
      break;
    case "invoice.create":
      wantInvoice(walk, fact.id);
      walk.books.wantReference(fact.reference);
      if (fact.address === null) walk.draws.set(fact.network, (walk.draws.get(fact.network) ?? 0) + 1);
      else wantAddress(walk, findNetwork(walk.settings, fact.network), fact.address);
      break;
    case "invoice.describe":
    case "invoice.cancel":
      wantInvoice(walk, fact.id);
      break;
    case "invoices.due":
      for (const id of fact.ids) wantInvoice(walk, id);
      break;
    case "memos.written":
      for (const { key } of fact.memos) walk.books.want("memos", memoId(fact.scope, key));
      break;
    case "review.resolve":
      wantPayment(walk, walk.books.want("reviews", fact.id)?.paymentId);
      wantInvoice(walk, fact.invoiceId);
      break;
  }
}

/** The row if it is loaded and this round has not been through it yet. */
function fresh<Row extends object>({ seen }: Walk, row: Row | null | undefined): Row | null {
  if (!row || seen.has(row)) return null;
  seen.add(row);
  return row;
}

function wantBlock(
  walk: Walk,
  network: string,
  hash: string,
  news: Pick<MinedBlock, "depth" | "final"> | "orphaned",
): void {
  const block = walk.books.want("blocks", blockId(network, hash));
  if (!block || (news !== "orphaned" && !endsWait(block, news))) return;
  for (const txid of fresh(walk, block)?.txids ?? []) wantTransaction(walk, network, txid);
}

function wantUnconfirmed(walk: Walk): void {
  for (const { transactionIds } of walk.settings.unconfirmed)
    for (const id of transactionIds) wantTransactionRow(walk, id);
}

function wantTransaction(walk: Walk, network: string, txid: string): void {
  wantTransactionRow(walk, transactionId(network, txid));
}

function wantTransactionRow(walk: Walk, id: string): void {
  const transaction = fresh(walk, walk.books.want("transactions", id));
  if (!transaction) return;
  const { network, blockHash, claims, reading, seenAt } = transaction;
  const block = blockHash === null ? null : walk.books.want("blocks", blockId(network, blockHash));
  const madeAt = Math.min(block?.time ?? Infinity, seenAt ?? Infinity);
  wantEnds(walk, network, [...claims, ...(reading?.movements ?? [])], madeAt);
  for (const id of transaction.paymentIds) wantPayment(walk, id);
  for (const id of transaction.transferIds) walk.books.want("transfers", id);
}

function wantEnds(walk: Walk, networkId: string, routes: Pick<Movement, "from" | "to">[], madeAt = Infinity): void {
  const network = findNetwork(walk.settings, networkId);
  for (const { from, to } of routes) {
    wantAddress(walk, network, from);
    wantTenants(walk, wantAddress(walk, network, to), madeAt);
  }
}

/** An address's invoices, from its last one back to the one that had it when a payment was made. */
function wantTenants(walk: Walk, lastId: string | null | undefined, madeAt: number): void {
  for (let id = lastId; id; ) {
    wantInvoice(walk, id);
    const invoice = walk.books.want("invoices", id);
    id = invoice && invoice.createdAt > madeAt ? invoice.previousId : null;
  }
}

/** Returns the invoice that had the address last. */
function wantAddress({ books }: Walk, network: Network | undefined, address: string | null): string | null | undefined {
  return network && address !== null ? books.want("addresses", addressId(network, address))?.invoiceId : null;
}

function wantInvoice(walk: Walk, id: string | null | undefined): void {
  const invoice = id ? fresh(walk, walk.books.want("invoices", id)) : null;
  if (!invoice) return;
  wantAddress(walk, findNetwork(walk.settings, invoice.network), invoice.address);
  for (const paymentId of invoice.paymentIds) wantPayment(walk, paymentId);
}

function wantPayment(walk: Walk, id: string | null | undefined): void {
  const payment = id ? fresh(walk, walk.books.want("payments", id)) : null;
  if (!payment) return;
  wantInvoice(walk, payment.invoiceId);
  wantAddress(walk, findNetwork(walk.settings, payment.network), payment.address);
  for (const reviewId of payment.reviewIds) walk.books.want("reviews", reviewId);
}
