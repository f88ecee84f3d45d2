import { type Books, NO_SETTINGS, type Rows, type SettingsRow, type Wanted } from "@hookledger/domain";
import { and, type Column, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "./database.ts";
import { addresses, checkpoint, invoices, ROW_TABLES, type RowTable, records, settings } from "./tables.ts";

/** One parameter however many values there are, where `in (…)` would fail past 65,534. */
export function isAnyOf(column: Column, values: Iterable<string>): SQL {
  return sql`${column} = any(${sql.param([...values])}::text[])`;
}

export function isOnNetwork(network: string): SQL {
  return sql`${addresses.networks} ? ${network}`;
}

export type StoredCheckpoint = typeof checkpoint.$inferSelect;

export async function readCheckpoint(db: Queryable): Promise<StoredCheckpoint> {
  const [row] = await db.select().from(checkpoint);
  if (!row) throw new Error("the checkpoint row is gone");
  return row;
}

export async function readSettings(db: Queryable): Promise<SettingsRow> {
  const [row] = await db.select().from(settings);
  return row ?? NO_SETTINGS;
}

type StoredRows = { [Name in RowTable]: (typeof ROW_TABLES)[Name]["$inferSelect"] };

export async function readRows<Name extends RowTable>(
  db: Queryable,
  name: Name,
  ids: Iterable<string>,
): Promise<Rows[Name][]> {
  const table: (typeof ROW_TABLES)[RowTable] = ROW_TABLES[name];
  const rows = (await db.select().from(table).where(isAnyOf(table.id, ids))) as StoredRows[Name][];
  return rows satisfies Rows[RowTable][] as Rows[Name][];
}

/** Loads all that the fold wants, with one query for each table. */
export async function loadWanted(db: Queryable, books: Books, { rows, references, pools }: Wanted): Promise<void> {
  const loads = [...rows].map(async ([table, ids]) => {
    if (table !== "keys") return books.loadRows(table, ids, await readRows(db, table, ids));
    const holder = { id: sql<string>`${records.key}`, position: records.position };
    return books.loadRows(table, ids, await db.select(holder).from(records).where(isAnyOf(records.key, ids)));
  });
  if (references.size > 0) {
    const query = db.select().from(invoices).where(isAnyOf(invoices.reference, references));
    loads.push(query.then((found) => books.loadReferences(references, found)));
  }
  for (const [network, count] of pools) {
    const query = db
      .select()
      .from(addresses)
      .where(and(sql`kind = 'pool'`, isOnNetwork(network)))
      .orderBy(addresses.freeAt, addresses.ordinal)
      .limit(count);
    loads.push(query.then((found) => books.loadPool(network, count, found)));
  }
  await Promise.all(loads);
}
