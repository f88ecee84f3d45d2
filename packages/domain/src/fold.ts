import type { Fact, FactOf, LogRecord, Outcome } from "@hookledger/schemas";
import { registerAddresses } from "./addresses.ts";
import { bookAdjustment } from "./adjustments.ts";
import { type Books, NotLoaded, type Wanted } from "./books/books.ts";
import { deepenBlock, orphanBlock } from "./chain/blocks.ts";
import { announceTransaction, missTransaction, readTransaction, replaceTransaction } from "./chain/transactions.ts";
import { applyHostedInvoice } from "./hosted/hosted-invoice.ts";
import { passOnProviderEvent } from "./hosted/provider-event.ts";
import { cancelInvoice, expireInvoices } from "./invoices/close-invoice.ts";
import { createInvoice } from "./invoices/create-invoice.ts";
import { describeInvoice } from "./invoices/describe-invoice.ts";
import { refreshInvoice } from "./invoices/refresh-invoice.ts";
import { writeMemos } from "./memos.ts";
import { wantForBatch } from "./needs.ts";
import { Refusal, type RefusalKind } from "./refusal.ts";
import { resolveReview } from "./reviews/resolve-review.ts";
import { changeSettings } from "./settings.ts";

const RULES: { [Type in Fact["type"]]: (books: Books, fact: FactOf<Type>) => void } = {
  "transaction.announced": announceTransaction,
  "transaction.read": readTransaction,
  "transaction.missing": missTransaction,
  "transaction.replaced": replaceTransaction,
  "block.deepened": deepenBlock,
  "block.orphaned": orphanBlock,
  "hosted.invoice": applyHostedInvoice,
  "provider.event": passOnProviderEvent,
  "settings.changed": changeSettings,
  "addresses.register": registerAddresses,
  "invoice.create": createInvoice,
  "invoice.describe": describeInvoice,
  "invoice.cancel": cancelInvoice,
  "invoices.due": expireInvoices,
  "review.resolve": resolveReview,
  "adjustment.book": bookAdjustment,
  "memos.written": writeMemos,
};

/** What became of a record. */
export interface Verdict {
  outcome: Outcome;
  detail: string | null;
  refusal: RefusalKind | null;
  /** The position of the record that has its key. */
  duplicateOf: number | null;
  /** The key that this record holds from now on. A refused record holds none, so it can be tried again. */
  key: string | null;
}

/**
 * Folds records into the books. It does no I/O: whenever it needs rows it yields what it wants, and goes on once the
 * caller has loaded that into `books`. The result does not depend on where batches begin and end.
 */
export function* foldBatch(books: Books, records: LogRecord[]): Generator<Wanted, Verdict[], void> {
  yield* prefetch(books, records);

  const verdicts: Verdict[] = [];
  for (const record of records) {
    books.checkpoint = { ...books.checkpoint, position: books.checkpoint.position + 1, recordId: record.id };
    books.now = record.at;
    let verdict = tryRecord(books, record);
    while (!verdict) {
      // Earlier records have changed what this one reads, so look ahead again rather than miss row after row.
      const rounds = yield* prefetch(books, [record]);
      if (rounds === 0) throw new Error("a row is not loaded, and yet nothing is wanted");
      verdict = tryRecord(books, record);
    }
    if (verdict.key !== null) books.put("keys", { id: verdict.key, position: books.checkpoint.position });
    verdicts.push(verdict);
  }
  return verdicts;
}

/** Asks for rows until those that are loaded point to no others. Returns how many rounds that took. */
function* prefetch(books: Books, records: LogRecord[]): Generator<Wanted, number, void> {
  for (let rounds = 0; ; rounds++) {
    wantForBatch(books, records);
    const wanted = books.takeWanted();
    if (!wanted) return rounds;
    yield wanted;
  }
}

/** Returns null, with nothing changed, if the record needs a row that is not loaded. */
function tryRecord(books: Books, { key, facts, problem }: LogRecord): Verdict | null {
  const plain: Verdict = { outcome: "applied", detail: null, refusal: null, duplicateOf: null, key };
  try {
    const first = key === null ? null : books.get("keys", key);
    if (first) return { ...plain, outcome: "duplicate", duplicateOf: first.position, key: null };
    if (problem !== null) return { ...plain, outcome: "unreadable", detail: problem };
    return { ...plain, outcome: books.atomically(() => applyFacts(books, facts)) ? "applied" : "ignored" };
  } catch (error) {
    if (error instanceof NotLoaded) return null;
    if (error instanceof Refusal)
      return { ...plain, outcome: "refused", detail: error.message, refusal: error.kind, key: null };
    // A broken invariant must not block the records behind this one. It is kept, and raises an alert.
    return { ...plain, outcome: "unreadable", detail: `the rules could not apply it: ${error}`, key: null };
  }
}

function applyFacts(books: Books, facts: Fact[]): void {
  for (const fact of facts) (RULES[fact.type] as (books: Books, fact: Fact) => void)(books, fact);
  for (const [id, before] of books.touchedInvoices) refreshInvoice(books, id, before);
  books.touchedInvoices.clear();
}
