import {
  type AccountRow,
  type AddressRow,
  type Books,
  type Group,
  latestFreeAt,
  type Member,
  NO_SETTINGS,
  type Pool,
  type Rows,
  type SettingsRow,
  type Table,
  type Wanted,
} from "@hookledger/domain";
import { and, type Column, lte, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import type { Queryable } from "./database.ts";
import { lower, lowered } from "./names.ts";
import { anyOf, prepareRead } from "./prepared.ts";
import {
  addresses,
  BARE_REFUND_TXID,
  BLOCK_OF_RISE,
  BLOCK_OF_TRANSACTION,
  balances,
  checkpoint,
  fees,
  holdings,
  INDEX_IN_SEQUENCE,
  IS_UNCHECKED_REFUND,
  invoices,
  PAID_AFTER_CLOSING,
  payments,
  ROW_TABLES,
  records,
  reviews,
  rises,
  SEQUENCE,
  settings,
  transactions,
  transfers,
} from "./tables.ts";

/** One parameter however many values there are, where `in (…)` would fail past 65,534. */
export function isAnyOf(column: Column | SQL, values: Iterable<string>): SQL {
  return sql`${column} = any(${sql.param([...values])}::text[])`;
}

export function isOnNetwork(network: string): SQL {
  return sql`${addresses.networks} ? ${network}`;
}

/** The domain's `isInPool`, as a condition. */
export function isInPool({ network, sequence, reuseAfterMs }: Pool): SQL {
  const isOfKey = sequence === null ? sql`not stocked` : sql`${SEQUENCE} = ${sequence}`;
  // This ends the index scan before the used addresses, however many there are.
  const isUnused = reuseAfterMs === null ? lte(addresses.freeAt, 0) : sql`true`;
  return sql`kind = 'pool' and ${isOnNetwork(network)} and ${isOfKey} and ${isUnused}`;
}

/** The pool's addresses that an invoice can get now. It counts no further than `limit`. */
export async function countFree(db: Queryable, pool: Pool, limit: number): Promise<number> {
  const isFree = and(isInPool(pool), lte(addresses.freeAt, latestFreeAt(pool, Date.now())));
  return (await db.select({ id: addresses.id }).from(addresses).where(isFree).limit(limit)).length;
}

export type StoredCheckpoint = typeof checkpoint.$inferSelect;

const selectCheckpoint = prepareRead(checkpoint, sql`true`);

export async function readCheckpoint(db: Queryable): Promise<StoredCheckpoint> {
  const [row] = await selectCheckpoint(db, {});
  if (!row) throw new Error("the table checkpoint in Postgres is empty, so the fold's position is unknown");
  return row;
}

const selectSettings = prepareRead(settings, sql`true`);

export async function readSettings(db: Queryable): Promise<SettingsRow> {
  const [row] = await selectSettings(db, {});
  return row ?? NO_SETTINGS;
}

/** A table that lacks a field of its row fails to compile here. */
const TABLES = ROW_TABLES satisfies { [Name in Exclude<Table, "keys" | "accounts">]: { $inferSelect: Rows[Name] } };

const KEYS = anyOf("keys");

type Read<Row> = (db: Queryable, keys: string[]) => Promise<Row[]>;

/** Reads the rows in which `column` has one of the keys. */
function by<From extends PgTable>(table: From, column: Column | SQL, condition?: SQL): Read<From["$inferSelect"]> {
  const read = prepareRead(table, sql`${column} = ${KEYS} and ${condition ?? sql`true`}`);
  return (db, keys) => read(db, { keys });
}

/** The same for a column whose index is in lower case. */
function byName<From extends PgTable>(table: From, column: Column, condition = sql`true`): Read<From["$inferSelect"]> {
  const read = prepareRead(
    table,
    sql`${lowered(column)} = ${anyOf("lowered")} and ${column} = ${KEYS} and ${condition}`,
  );
  return (db, keys) => read(db, { keys, lowered: keys.map(lower) });
}

const readHolders = by(records, records.key);
const readBalances = by(balances, balances.account);

const ROW_READS = {
  ...Object.fromEntries(Object.entries(TABLES).map(([name, table]) => [name, by(table, table.id)])),
  keys: async (db, keys) => (await readHolders(db, keys)).map(({ key, position }) => ({ id: key, position })),
  async accounts(db, ids) {
    const accounts = new Map(ids.map((id): [string, AccountRow] => [id, { id, balances: [] }]));
    for (const balance of await readBalances(db, ids)) accounts.get(balance.account)?.balances.push(balance);
    return [...accounts.values()];
  },
} as { [Name in Table]: Read<Rows[Name]> };

export function readRows<Name extends Table>(db: Queryable, name: Name, ids: Iterable<string>): Promise<Rows[Name][]> {
  return ROW_READS[name](db, [...ids]);
}

/** By customer. */
export const readDepositAddresses: Read<AddressRow> = byName(addresses, addresses.reference, sql`kind = 'deposit'`);

/** Each of these reads has an index. */
const GROUP_READS: { [Name in Group]: Read<Member<Name>> } = {
  invoicePayments: by(payments, payments.invoiceId),
  invoicesByReference: byName(invoices, invoices.reference),
  paidAfterClosing: by(invoices, invoices.reference, PAID_AFTER_CLOSING),
  depositAddresses: readDepositAddresses,
  uncheckedRefunds: by(reviews, BARE_REFUND_TXID, IS_UNCHECKED_REFUND),
  blockTransactions: by(transactions, BLOCK_OF_TRANSACTION, sql`block_hash is not null`),
  awaitingDecimals: by(transactions, transactions.network, sql`awaits_decimals`),
  blockRises: by(rises, BLOCK_OF_RISE),
  blockOpenings: by(holdings, holdings.openingBlockId),
  paymentsTo: by(payments, payments.address),
  transfersTo: by(transfers, transfers.to),
  transfersFrom: by(transfers, transfers.from),
  feesFrom: by(fees, fees.address),
};

/** Loads all that the fold wants, with one query for each table. */
export async function loadWanted(db: Queryable, books: Books, { rows, groups, pools }: Wanted): Promise<void> {
  const loads = [...rows].map(async ([table, ids]) => books.loadRows(table, ids, await readRows(db, table, ids)));
  for (const [group, keys] of groups)
    loads.push(GROUP_READS[group](db, [...keys]).then((found) => books.loadGroups(group, keys, found)));
  for (const { pool, count } of pools.values()) {
    const query = db
      .select()
      .from(addresses)
      .where(isInPool(pool))
      .orderBy(addresses.freeAt, pool.sequence === null ? addresses.ordinal : INDEX_IN_SEQUENCE)
      .limit(count);
    loads.push(query.then((found) => books.loadPool(pool, count, found)));
  }
  await Promise.all(loads);
}
