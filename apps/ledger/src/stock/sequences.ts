import { and, desc, eq, gte, not, sql } from "drizzle-orm";
import type { Queryable } from "../store/database.ts";
import { isOnNetwork } from "../store/load.ts";
import { addresses, INDEX_IN_SEQUENCE, payments, SEQUENCE } from "../store/tables.ts";
import type { ConfiguredKey, Derived } from "./derive.ts";

// What the books hold of a key's sequence of addresses.

const DERIVED = { address: addresses.address, derivation: addresses.derivation };

/** The registered address with the highest index, whatever has become of it. */
export async function lastOf(db: Queryable, sequence: string): Promise<Derived | undefined> {
  const [last] = await db
    .select(DERIVED)
    .from(addresses)
    .where(eq(SEQUENCE, sequence))
    .orderBy(desc(INDEX_IN_SEQUENCE))
    .limit(1);
  return last as Derived | undefined;
}

/** Addresses that were registered without their key have no index until the ledger has derived them too. */
export async function nextIndex(db: Queryable, sequence: string): Promise<number> {
  return ((await lastOf(db, sequence))?.derivation.index ?? -1) + 1;
}

/** Addresses from index `start` on that one of the key's chains lacks. The last come first, since those are free. */
export async function findUnshared(
  db: Queryable,
  { wallet, networks }: ConfiguredKey,
  { start, limit }: { start: number; limit: number },
): Promise<Derived[]> {
  const isShared = and(...networks.map(({ id }) => isOnNetwork(id))) ?? sql`true`;
  const found = await db
    .select(DERIVED)
    .from(addresses)
    .where(and(eq(SEQUENCE, wallet.sequence), gte(INDEX_IN_SEQUENCE, start), not(isShared)))
    .orderBy(desc(INDEX_IN_SEQUENCE))
    .limit(limit);
  return found as Derived[];
}

/**
 * A wallet stops looking after so many addresses in a row without money. This is the least such limit at which it finds
 * each address that has been paid on the network, and the last one that was handed out, should that be paid.
 */
export async function readGapLimit(db: Queryable, network: string, sequence: string): Promise<number> {
  const [row] = await db.execute<{ gap: number | null }>(sql`
    with stops as (
      select ${INDEX_IN_SEQUENCE} as index from ${addresses}
      where ${SEQUENCE} = ${sequence} and exists (
        select from ${payments}
        where ${payments.address} = ${addresses.address} and ${payments.network} = ${network}
          and ${payments.units} > 0 and ${payments.status} not in ('failed', 'reversed'))
      union all (
        select ${INDEX_IN_SEQUENCE} from ${addresses}
        where ${SEQUENCE} = ${sequence} and (${addresses.invoiceId} is not null or ${addresses.kind} in ('deposit', 'treasury'))
        order by 1 desc limit 1))
    select max(gap) as gap from (select index - lag(index, 1, -1) over (order by index) as gap from stops) as gaps`);
  return row?.gap ?? 0;
}
