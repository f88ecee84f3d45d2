import { type Entry, entryView, type KnownRates, NO_RATES, rateIdOf } from "@hookledger/domain";
import type { EntryView } from "@hookledger/schemas";
import { and, ne, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../store/database.ts";
import { readRows } from "../store/load.ts";
import { intervals, rates } from "../store/tables.ts";

/** Shows entries with their values in `currency`, which is the settings'. */
export async function viewEntries(db: Queryable, currency: string | null, entries: Entry[]): Promise<EntryView[]> {
  const rates = await readRatesOf(db, currency, entries);
  return entries.map((entry) => entryView(entry, rates));
}

/** Reads the rates of all the entries in one query. */
export async function readRatesOf(db: Queryable, currency: string | null, entries: Entry[]): Promise<KnownRates> {
  if (currency === null) return NO_RATES;
  const rows = await readRows(db, "rates", new Set(entries.map((entry) => rateIdOf(entry, currency))));
  return { currency, rates: new Map(rows.map(({ id, rate }) => [id, rate])) };
}

/** Entries in the books' own currency need no rate. */
export function needsRate(currency: string): SQL {
  return ne(intervals.asset, currency);
}

export function lacksRate(currency: string): SQL | undefined {
  const { environment, asset, start } = intervals;
  // This is the domain's `rateId`.
  const id = sql`${currency} || '/' || ${environment} || '/' || ${asset} || '/' || (extract(epoch from ${start}) * 1000)::bigint`;
  return and(needsRate(currency), sql`not exists (select from ${rates} where ${rates.id} = ${id})`);
}
