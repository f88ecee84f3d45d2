import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";

/** Inserts any number of rows with one array for each column, which is three times as fast as a list of values. */
export function insertAll<Table extends PgTable>(table: Table, rows: Table["$inferSelect"][]): SQL {
  const columns = Object.entries<PgColumn>(getTableColumns(table));
  const names = columns.map(([, column]) => nameOf(column));
  const arrays = columns.map(([field, column]) => {
    const values = rows.map((row) => asText(column, (row as Record<string, unknown>)[field]));
    return sql`${sql.param(values)}::text[]::${sql.raw(column.getSQLType().replace(/ COLLATE .*/, ""))}[]`;
  });
  return sql`insert into ${table} (${sql.join(names, sql`, `)}) select * from unnest(${sql.join(arrays, sql`, `)})`;
}

/** Like `insertAll`, but a row that has the same `identity` is replaced. Its `summed` columns are added to. */
export function upsertAll<Table extends PgTable>(
  table: Table,
  rows: Table["$inferSelect"][],
  identity: PgColumn[],
  summed: PgColumn[] = [],
): SQL {
  const assignments = Object.values<PgColumn>(getTableColumns(table))
    .filter((column) => !identity.includes(column))
    .map(
      (column) =>
        sql`${nameOf(column)} = excluded.${nameOf(column)}${summed.includes(column) ? sql` + ${column}` : sql``}`,
    );
  const conflict = sql.join(identity.map(nameOf), sql`, `);
  return sql`${insertAll(table, rows)} on conflict (${conflict}) do update set ${sql.join(assignments, sql`, `)}`;
}

function nameOf({ name }: PgColumn): SQL {
  return sql`${sql.identifier(name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`))}`;
}

function asText(column: PgColumn, value: unknown): string | null {
  if (value === null) return null;
  if (value instanceof Uint8Array)
    return `\\x${Buffer.from(value.buffer, value.byteOffset, value.length).toString("hex")}`;
  return String(column.mapToDriverValue(value));
}
