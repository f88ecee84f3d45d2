import { assetIdOf, type Balance, balanceView } from "@hookledger/domain";
import { type BalanceView, balanceView as balance, listQueries, MAX_PAGE_SIZE, type Page } from "@hookledger/schemas";
import { and, gte, sql } from "drizzle-orm";
import type { z } from "zod";
import type { Queryable } from "../../store/database.ts";
import { isAnyOf } from "../../store/load.ts";
import { balances, journal } from "../../store/tables.ts";
import { inTransaction } from "../../store/transaction.ts";
import type { Api, ApiContext } from "../context.ts";
import { sendCsv } from "../csv.ts";
import { allPages, mapPage, matches, pageOf, readPage } from "../paging.ts";

export function balanceRoutes(api: Api, { db }: ApiContext): void {
  api.get(
    "/balances",
    { schema: { summary: "List balances", querystring: listQueries.balances, response: { 200: pageOf(balance) } } },
    async ({ query }, reply) => {
      if (query.format === "json") return readBalances(db, query);
      const pages = allPages((cursor) => readBalances(db, { ...query, limit: MAX_PAGE_SIZE, cursor }));
      return sendCsv(reply, "balances", Object.keys(balance.shape), pages);
    },
  );
}

/** A past balance is today's less what has been booked since, which for a month's end is a small part of the journal. */
function readBalances(db: Queryable, query: z.infer<typeof listQueries.balances>): Promise<Page<BalanceView>> {
  const { account, assetId, environment } = balances;
  const where = [matches(account, query.account), matches(environment, query.environment)];
  const read = (from: Queryable): Promise<Page<Balance>> =>
    readPage(from, { table: balances, orderBy: [account, assetId], where }, { ...query, order: "asc" });
  const asOf = query.as_of;
  if (asOf === undefined) return read(db).then((page) => mapPage(page, balanceView));

  return inTransaction(
    db,
    async (tx) => {
      const page = await read(tx);
      const accounts = page.data.map((row) => row.account);
      const [debits, credits] = await Promise.all(
        [journal.debit, journal.credit].map((side) => bookedSince(tx, side, accounts, asOf)),
      );
      return mapPage(page, (row) => {
        const key = `${row.assetId} ${row.account}`;
        const then = {
          ...row,
          debits: row.debits - (debits?.get(key) ?? 0n),
          credits: row.credits - (credits?.get(key) ?? 0n),
        };
        return then.debits + then.credits === 0n ? [] : balanceView(then);
      });
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

async function bookedSince(
  db: Queryable,
  side: typeof journal.debit | typeof journal.credit,
  accounts: string[],
  since: number,
): Promise<Map<string, bigint>> {
  const { network, chain, contract, asset } = journal;
  const rows = await db
    .select({ account: side, network, chain, contract, asset, units: sql`sum(${journal.units})`.mapWith(BigInt) })
    .from(journal)
    .where(and(isAnyOf(side, accounts), gte(journal.at, since)))
    .groupBy(side, network, chain, contract, asset);
  const totals = new Map<string, bigint>();
  for (const row of rows) {
    const key = `${assetIdOf(row)} ${row.account}`;
    totals.set(key, (totals.get(key) ?? 0n) + row.units);
  }
  return totals;
}
