import type { Page } from "@hookledger/schemas";
import { type Column, eq, gte, lt, type SQL } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { z } from "zod";
import type { Queryable } from "../store/database.ts";
import { cursorAt, type Listing, readAfter } from "../store/paging.ts";

export interface Paging {
  limit: number;
  order: "asc" | "desc";
  cursor?: string | undefined;
  from?: number | undefined;
  to?: number | undefined;
}

/** A filter that is there only if the caller gave its value. */
export function matches(column: Column, value: string | undefined): SQL | undefined {
  return value === undefined ? undefined : eq(column, value);
}

/** `time` is the column that `from` and `to` are compared with. */
export async function readPage<Table extends PgTable>(
  db: Queryable,
  { time, ...listing }: Listing<Table> & { time?: PgColumn },
  { limit, order, cursor, from, to }: Paging,
): Promise<Page<Table["$inferSelect"]>> {
  const where = [...listing.where];
  if (time && from !== undefined) where.push(gte(time, from));
  if (time && to !== undefined) where.push(lt(time, to));
  // In order of number, Postgres would walk from the table's end to the range. The two orders differ only by clock skew.
  if (time && where.length > listing.where.length && !listing.orderBy.includes(time))
    listing.orderBy = [time, ...listing.orderBy];
  // One row more tells whether there is a next page.
  const { rows } = await readAfter(db, { ...listing, where, order }, cursor ?? null, limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { data: rows.slice(0, limit), next_cursor: last ? cursorAt(listing, last) : null };
}

export function mapPage<Row, View>({ data, next_cursor }: Page<Row>, view: (row: Row) => View | View[]): Page<View> {
  return { data: data.flatMap(view), next_cursor };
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

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ data: z.ZodArray<Item>; next_cursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ data: z.array(item), next_cursor: z.string().nullable() });
}
