import { addToBalances, type Books, volumesOf } from "@hookledger/domain";
import { and, eq, type SQL } from "drizzle-orm";
import { insertAll, upsertAll } from "./bulk.ts";
import type { Queryable } from "./database.ts";
import type { StoredCheckpoint } from "./load.ts";
import { balances, checkpoint, events, journal, ROW_TABLES, type RowTable, records, volumes } from "./tables.ts";
import { inTransaction } from "./transaction.ts";

export type RecordRow = typeof records.$inferSelect;

/** Writes all that a batch decided, or nothing. It fails if another writer has moved the books on from `from`. */
export async function commitBatch(
  db: Queryable,
  from: StoredCheckpoint,
  books: Books,
  folded: RecordRow[],
): Promise<void> {
  const statements = [
    insertAll(records, folded),
    ...(Object.keys(ROW_TABLES) as RowTable[]).flatMap((name) => writeRows(books, name)),
  ];
  if (books.events.length > 0) statements.push(insertAll(events, books.events));
  if (books.entries.length > 0) {
    const changes = [...addToBalances(new Map(), books.entries).values()];
    statements.push(
      insertAll(journal, books.entries),
      upsertAll(
        volumes,
        volumesOf(books.entries),
        [volumes.hour, volumes.environment, volumes.assetId],
        [volumes.payments, volumes.units],
      ),
      upsertAll(balances, changes, [balances.account, balances.assetId], [balances.debits, balances.credits]),
    );
  }

  await inTransaction(db, async (tx) => {
    const unmoved = and(eq(checkpoint.position, from.position), eq(checkpoint.generation, from.generation));
    const moved = await tx.update(checkpoint).set(books.checkpoint).where(unmoved);
    if (moved.count !== 1) throw new Error("a replay or another ledger has changed the books since this one read them");
    await Promise.all(statements.map((statement) => tx.execute(statement)));
  });
}

function writeRows(books: Books, name: RowTable): SQL[] {
  const table = ROW_TABLES[name];
  const changes = books.changes(name);
  const added = changes.filter(({ stored }) => !stored).map(({ row }) => row);
  const replaced = changes.filter(({ stored }) => stored).map(({ row }) => row);
  return [
    ...(added.length > 0 ? [insertAll(table, added)] : []),
    ...(replaced.length > 0 ? [upsertAll(table, replaced, [table.id])] : []),
  ];
}
