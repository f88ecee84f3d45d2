import { getTableColumns, getTableName } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { bulkFormOf } from "./columns.ts";

/**
 * Writes any number of a table's rows with one parameter: JSON, with an array for each row. Its text never changes,
 * so Postgres plans it once, and V8 builds its parameter natively.
 */
export interface BulkWrite<Row> {
  /** `parameter` is such as `$1`. */
  text(parameter: string, condition?: string): string;
  encode(rows: Row[]): string;
}

export function bulkInsert<Table extends PgTable>(table: Table): BulkWrite<Table["$inferSelect"]> {
  const columns = Object.entries<PgColumn>(getTableColumns(table)).map(([field, column]) => ({
    field,
    name: nameOf(column),
    ...bulkFormOf(column),
  }));
  const names = columns.map(({ name }) => name).join(", ");
  const values = columns.map(({ read }, index) => read(`(r ->> ${index})`)).join(", ");
  return {
    text: (parameter, condition = "true") =>
      `insert into ${getTableName(table)} (${names}) select ${values} from jsonb_array_elements(${parameter}::text::jsonb) as r where ${condition}`,
    encode: (rows) =>
      JSON.stringify(
        (rows as Record<string, unknown>[]).map((row) =>
          columns.map(({ field, write }) => {
            const value = row[field];
            return value === null || !write ? value : write(value);
          }),
        ),
      ),
  };
}

/** Like `bulkInsert`, but a row that has the same `identity` is replaced. Its `summed` columns are added to. */
export function bulkUpsert<Table extends PgTable>(
  table: Table,
  identity: PgColumn[],
  summed: PgColumn[] = [],
): BulkWrite<Table["$inferSelect"]> {
  const { text, encode } = bulkInsert(table);
  const assignments = Object.values<PgColumn>(getTableColumns(table))
    .filter((column) => !identity.includes(column))
    .map(
      (column) =>
        `${nameOf(column)} = excluded.${nameOf(column)}${summed.includes(column) ? ` + ${getTableName(table)}.${nameOf(column)}` : ""}`,
    );
  const conflict = `on conflict (${identity.map(nameOf).join(", ")}) do update set ${assignments.join(", ")}`;
  return { encode, text: (parameter, condition) => `${text(parameter, condition)} ${conflict}` };
}

function nameOf({ name }: PgColumn): string {
  return `"${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}"`;
}
