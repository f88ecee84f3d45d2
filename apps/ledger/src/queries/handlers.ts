import {
  type AddressRow,
  addressId,
  findNetwork,
  type InvoiceRow,
  liveUntil,
  type SettingsRow,
  sinceOf,
  tenancyAt,
  transactionId,
  watchedFrom,
  workingUseAt,
} from "@hookledger/domain";
import type { QueryHandlers } from "@hookledger/runtime";
import {
  holding,
  MAX_QUERY_ROWS,
  type Network,
  type OwnAddress,
  type SourceSettings,
  type StoreQuery,
} from "@hookledger/schemas";
import { and, between, eq, gt, isNotNull, isNull, like, ne, notInArray, or } from "drizzle-orm";
import { type FoldProgress, requireCaughtUp } from "../progress.ts";
import type { Queryable } from "../store/database.ts";
import { readRows, readSettings } from "../store/load.ts";
import { type Listing, readAfter } from "../store/paging.ts";
import { addresses, BLOCK_IS_OPEN, blocks, fees, holdings, invoices, memos, transactions } from "../store/tables.ts";

const DAY_MS = 24 * 3_600_000;
const MISSING_LISTED_MS = 7 * DAY_MS;
const UNPAID_LISTED_MS = 30 * DAY_MS;
const PAID_LISTED_MS = 7 * DAY_MS;
/** Memos can be long, and an answer has to fit one NATS message. */
const MAX_MEMO_CHARS_PER_PAGE = 150_000;
/** The same goes for holdings, each of which has up to 64 changes. */
const MAX_CHANGES_PER_PAGE = 5000;
const SHORT_PAGE_ROWS = 100;

/** Tells the other services what work is open. */
export function queryHandlers(
  db: Queryable,
  progress: FoldProgress,
): Omit<QueryHandlers, "payerInvoices" | "payerOption" | StoreQuery> {
  function currentSettings(): SettingsRow {
    requireCaughtUp(progress);
    return progress.settings();
  }

  function requireNetwork(id: string): Network {
    const network = findNetwork(currentSettings(), id);
    if (!network) throw new Error(`the books have no chain with the network ${id}`);
    return network;
  }

  function requireSource(source: string): SourceSettings {
    const found = currentSettings().current.sources.find(({ name }) => name === source);
    if (!found) throw new Error(`the books have no source ${source}`);
    return found;
  }

  return {
    async settings() {
      const isCurrent = progress.isCaughtUp();
      const { booksId, current, retired, unconfirmed } = await readSettings(db);
      return { booksId, isCurrent, settings: current, retired, unconfirmed };
    },

    committed: async ({ keys }) => ({ keys: (await readRows(db, "keys", keys)).map(({ id }) => id) }),

    async transactions({ network, after }) {
      const { id, look, wantedAt, asked } = transactions;
      const listed = or(ne(look, "missing"), gt(wantedAt, Date.now() - MISSING_LISTED_MS));
      const where = [eq(transactions.network, requireNetwork(network).id), isNotNull(look), listed];
      const { rows, cursor } = await readAfter(
        db,
        { table: transactions, orderBy: [asked, id], where },
        after,
        MAX_QUERY_ROWS,
      );
      return {
        rows: rows.map((row) => ({
          txid: row.txid,
          state: row.look ?? "wanted",
          wantedAt: row.wantedAt,
          asked: row.asked,
          inputs: row.reading?.inputs ?? [],
          isOnlyClaimed: row.seenAt === null && row.paymentIds.length + row.refundIds.length > 0,
          delivery: row.deliveryId,
        })),
        cursor,
      };
    },

    async blocks({ network, after }) {
      const where = [eq(blocks.network, requireNetwork(network).id), BLOCK_IS_OPEN];
      const { rows, cursor } = await readAfter(
        db,
        { table: blocks, orderBy: [blocks.position, blocks.id], where },
        after,
        MAX_QUERY_ROWS,
      );
      return {
        rows: rows.map(({ hash, number, final, awaitedDepth }) => ({ hash, number, final, awaitedDepth })),
        cursor,
      };
    },

    async relevant({ network: networkId, txid, addresses: asked }) {
      const network = requireNetwork(networkId);
      const ours = await readRows(
        db,
        "addresses",
        asked.map((address) => addressId(network, address)),
      );
      const [transaction] = await readRows(db, "transactions", [transactionId(networkId, txid)]);
      const relevant = new Set([
        ...ours.map(({ address }) => address),
        ...(transaction?.claims ?? []).map(({ to }) => to),
      ]);
      return { addresses: asked.filter((address) => relevant.has(address)) };
    },

    async unbooked({ network, txids }) {
      const { id } = requireNetwork(network);
      const rows = await readRows(
        db,
        "transactions",
        txids.map((txid) => transactionId(id, txid)),
      );
      const booked = new Set(rows.flatMap(({ txid, blockHash }) => (blockHash === null ? [] : txid)));
      return { txids: txids.filter((txid) => !booked.has(txid)) };
    },

    async addresses({ network, after }) {
      const where = [like(addresses.id, `${addressId(requireNetwork(network), "")}%`)];
      const { rows, cursor } = await readAfter(
        db,
        { table: addresses, orderBy: [addresses.position, addresses.id], where },
        after,
        MAX_QUERY_ROWS,
      );
      const lastInvoices = await readRows(
        db,
        "invoices",
        rows.flatMap(({ invoiceId }) => invoiceId ?? []),
      );
      const byId = new Map(lastInvoices.map((invoice) => [invoice.id, invoice]));
      return { rows: rows.map((row) => ownAddress(row, network, byId.get(row.invoiceId ?? ""))), cursor };
    },

    async holdings({ network, after }) {
      const where = [eq(holdings.network, requireNetwork(network).id)];
      const listing: Listing<typeof holdings> = { table: holdings, orderBy: [holdings.position, holdings.id], where };
      const full = await readAfter(db, listing, after, MAX_QUERY_ROWS);
      const isLong = full.rows.reduce((count, { changes }) => count + changes.length, 0) > MAX_CHANGES_PER_PAGE;
      const { rows, cursor } = isLong ? await readAfter(db, listing, after, SHORT_PAGE_ROWS) : full;
      const hasMore = rows.length < full.rows.length || rows.length === MAX_QUERY_ROWS;
      return { rows: rows.map((row) => holding.parse(row)), cursor, hasMore };
    },

    async unseenCall({ network, after, last }) {
      const where = and(eq(fees.network, requireNetwork(network).id), between(fees.blockNumber, after + 1, last));
      const sent = await db.select({ txid: fees.txid }).from(fees).where(where);
      const rows = await readRows(
        db,
        "transactions",
        sent.map(({ txid }) => transactionId(network, txid)),
      );
      return { isFound: rows.some(({ reading }) => reading?.complete === false) };
    },

    async unpaid({ source, which = "unpaid", after }) {
      const { provider, hosting } = requireSource(source);
      const { id, createdAt, status, units } = invoices;
      const madeWithin = (ms: number) => gt(createdAt, Date.now() - ms);
      const unpaid = and(ne(status, "paid"), madeWithin(UNPAID_LISTED_MS));
      // An invoice stores its source's name at the time. If no source has that name now, this source may have been
      // renamed from it.
      const others = currentSettings().current.sources.flatMap(({ name }) => (name === source ? [] : name));
      const where = [
        eq(invoices.network, provider),
        notInArray(invoices.source, others),
        hosting?.environment
          ? or(eq(invoices.environment, hosting.environment), eq(invoices.source, source))
          : undefined,
        {
          unpaid,
          unread: or(
            and(unpaid, isNull(units), ne(status, "expired")),
            and(eq(invoices.wantsReading, true), madeWithin(UNPAID_LISTED_MS)),
          ),
          paid: and(eq(status, "paid"), madeWithin(PAID_LISTED_MS)),
        }[which],
      ];
      const { rows, cursor } = await readAfter(
        db,
        { table: invoices, orderBy: [createdAt, id], where },
        after,
        MAX_QUERY_ROWS,
      );
      return {
        rows: rows.flatMap(({ hosted, environment, createdAt, version }) =>
          hosted ? { providerId: hosted.id, stage: hosted.stage, environment, createdAt, version } : [],
        ),
        cursor,
      };
    },

    source: async ({ source }) => ({ since: sinceOf(currentSettings(), requireSource(source)) }),

    async memos({ scope, after }) {
      currentSettings();
      const kept = and(eq(memos.scope, scope), isNotNull(memos.value), gt(memos.key, after ?? ""));
      const found = await db.select().from(memos).where(kept).orderBy(memos.key).limit(MAX_QUERY_ROWS);
      const rows: { key: string; value: string }[] = [];
      let chars = 0;
      for (const { key, value } of found) {
        if (value === null || chars > MAX_MEMO_CHARS_PER_PAGE) break;
        rows.push({ key, value });
        chars += key.length + value.length;
      }
      return { rows, cursor: rows.at(-1)?.key ?? after };
    },
  };
}

function ownAddress(row: AddressRow, network: string, invoice: InvoiceRow | undefined): OwnAddress {
  const { address, networks, invoiceId, freeAt } = row;
  // A checkout invoice shows one address for all the chains of a family, whichever chain's pool it came from.
  const isAccepted = invoice?.checkout?.accept.some((each) => each.network === network) ?? false;
  return {
    ...watchedFrom(row, network),
    address,
    kind: workingUseAt(row, Infinity).kind,
    registered: network in networks || isAccepted,
    freeAt: invoiceId === null ? null : freeAt,
    live: invoice ? { since: tenancyAt(invoice, address).since, until: liveUntil(invoice) } : null,
  };
}
