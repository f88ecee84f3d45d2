import { instant, type Page, text } from "@hookledger/schemas";
import { and, asc, type Column, desc, eq, getTableColumns, gte, lt, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { z } from "zod";
import type { Queryable } from "../store/database.ts";
import { Problem } from "./problem.ts";

export interface Paging {
  limit: number;
  order: "asc" | "desc";
  cursor?: string | undefined;
  from?: number | undefined;
  to?: number | undefined;
}

export interface Listing<Table extends PgTable> {
  table: Table;
  /** Together they tell any two rows apart. */
  orderBy: [PgColumn, ...PgColumn[]];
  /** What `from` and `to` are compared with. */
  time?: PgColumn;
  where: (SQL | undefined)[];
}

/** A filter that is there only if the caller gave its value. */
export function matches(column: Column, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}

/** One page by keyset, so that a late page costs what the first does and new rows shift nothing. */
export async function readPage<Table extends PgTable>(
  db: Queryable,
  { table, orderBy, time, where }: Listing<Table>,
  { limit, order, cursor, from, to }: Paging,
): Promise<Page<Table["$inferSelect"]>> {
  const rows: Record<string, unknown>[] = await db
    .select()
    .from(table as PgTable)
    .where(
      and(
        ...where,
        time && from !== undefined ? gte(time, from) : undefined,
        time && to !== undefined ? lt(time, to) : undefined,
        cursor === undefined ? undefined : beyond(orderBy, order, cursor),
      ),
    )
    .orderBy(...orderBy.map(order === "asc" ? asc : desc))
    .limit(limit + 1);

  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const fields = Object.entries<PgColumn>(getTableColumns(table));
  const place = last && orderBy.map((column) => last[fields.find(([, each]) => each === column)?.[0] ?? ""]);
  return { data: rows.slice(0, limit) as Table["$inferSelect"][], next_cursor: place ? writeCursor(place) : null };
}

export function mapPage<Row, View>({ data, next_cursor }: Page<Row>, view: (row: Row) => View | View[]): Page<View> {
  return { data: data.flatMap(view), next_cursor };
}

function beyond(columns: PgColumn[], order: Paging["order"], cursor: string): SQL {
  const kinds = columns.map((column) => (column.getSQLType().startsWith("text") ? "text" : "number"));
  const values = readCursor(cursor, kinds).map((value, at) => sql.param(value, columns[at]));
  return sql`(${sql.join(columns, sql`, `)}) ${sql.raw(order === "asc" ? ">" : "<")} (${sql.join(values, sql`, `)})`;
}

function writeCursor(place: unknown[]): string {
  return Buffer.from(JSON.stringify(place)).toString("base64url");
}

const CURSOR_PARTS = { text: text(512), number: instant };

function readCursor(cursor: string, kinds: ("text" | "number")[]): unknown[] {
  try {
    const place = JSON.parse(Buffer.from(cursor, "base64url").toString());
    return kinds.map((kind, at) => CURSOR_PARTS[kind].parse(place[at]));
  } catch {
    throw new Problem(400, "cursor: must be the next_cursor of an earlier page of this list");
  }
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(item), next_cursor: z.string().nullable() });
}

export async function* allPages<Item>(
  read: (cursor: string | undefined) => Promise<Page<Item>>,
): AsyncGenerator<Item[]> {
  let cursor: string | null = null;
  do {
    const page: Page<Item> = await read(cursor ?? undefined);
    yield page.data;
    cursor = page.next_cursor;
  } while (cursor !== null);
}
