import { addressId, findNetwork, transactionId } from "@hookledger/domain";
import type { QueryHandlers } from "@hookledger/runtime";
import { MAX_QUERY_ROWS, type Network } from "@hookledger/schemas";
import { and, type Column, eq, gt, isNotNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Progress } from "./progress.ts";
import type { Queryable } from "./store/database.ts";
import { readRows } from "./store/load.ts";
import { BLOCK_IS_OPEN, blocks, transactions } from "./store/tables.ts";

const MISSING_LISTED_MS = 7 * 24 * 3_600_000;

/** Tells the other services what work is open. */
export function queryHandlers(db: Queryable, progress: Progress): QueryHandlers {
  /** Books that are catching up would hand out work that was done long ago. */
  function requireNetwork(id: string): Network {
    if (!progress.isCaughtUp()) throw new Error("it is catching up with the log");
    const network = findNetwork(progress.settings(), id);
    if (!network) throw new Error(`its configuration has no chain with the network ${id}`);
    return network;
  }

  return {
    async transactions({ network, after }) {
      requireNetwork(network);
      const { id, txid, look, wantedAt, asked } = transactions;
      const inputs = sql<string[]>`coalesce(${transactions.reading} -> 'inputs', '[]')`;
      const listed = or(ne(look, "missing"), gt(wantedAt, Date.now() - MISSING_LISTED_MS));
      const rows = await db
        .select({ id, txid, state: sql<"wanted">`${look}`, wantedAt, asked, inputs })
        .from(transactions)
        .where(and(eq(transactions.network, network), isNotNull(look), listed, changedAfter(asked, id, after)))
        .orderBy(asked, id)
        .limit(MAX_QUERY_ROWS);
      const last = rows.at(-1);
      return { rows, cursor: last ? `${last.asked} ${last.id}` : after };
    },

    async blocks({ network, after }) {
      requireNetwork(network);
      const { id, hash, number, final, awaitedDepth, position } = blocks;
      const rows = await db
        .select({ id, hash, number, final, awaitedDepth, position })
        .from(blocks)
        .where(and(eq(blocks.network, network), BLOCK_IS_OPEN, changedAfter(position, id, after)))
        .orderBy(position, id)
        .limit(MAX_QUERY_ROWS);
      const last = rows.at(-1);
      return { rows, cursor: last ? `${last.position} ${last.id}` : after };
    },

    async relevant({ network: networkId, txid, addresses }) {
      const network = requireNetwork(networkId);
      const ours = await readRows(
        db,
        "addresses",
        addresses.map((address) => addressId(network, address)),
      );
      const [transaction] = await readRows(db, "transactions", [transactionId(networkId, txid)]);
      const relevant = new Set([
        ...ours.map(({ address }) => address),
        ...(transaction?.claims ?? []).map(({ to }) => to),
      ]);
      return { addresses: addresses.filter((address) => relevant.has(address)) };
    },
  };
}

function changedAfter(position: Column, id: Column, cursor: string | null): SQL | undefined {
  if (cursor === null) return undefined;
  const [lastPosition, lastId] = cursor.split(" ");
  return sql`(${position}, ${id}) > (${lastPosition}, ${lastId})`;
}
