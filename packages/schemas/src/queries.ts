import { z } from "zod";
import { payerInvoice } from "./api/checkout.ts";
import { greenfieldInvoice, greenfieldMethod, greenfieldOrder, orderNews } from "./api/greenfield.ts";
import { optionRequest } from "./api/requests.ts";
import { invoiceStatus } from "./api/views.ts";
import { holding } from "./holdings.ts";
import { entityId, environment, instant, name } from "./primitives.ts";
import { addressKind, HOSTED_STAGES, memo, memoScope, providerId } from "./stored/facts.ts";
import { chainText, network, networkId, settings, tokenRef } from "./stored/settings.ts";
import { text } from "./stored/values.ts";

/** Keeps every answer under NATS's default `max_payload`. */
export const MAX_QUERY_ROWS = 1000;
export const MAX_PAYER_INVOICES = 25;

/**
 * Rows come in the order in which they last changed, and `cursor` points after the last one. Passing it as `after`
 * later returns what has changed since. A full page means that there are more rows.
 */
const paged = {
  request: { network: networkId, after: z.string().nullable() },
  reply: { cursor: z.string().nullable() },
};

const openTransaction = z.object({
  txid: chainText,
  /**
   * `wanted`: it must be looked up, or read again. `mempool`: it waits to be mined. `missing`: it was given up on, or
   * replaced.
   */
  state: z.enum(["wanted", "mempool", "missing"]),
  /** When it was announced, or when its block was orphaned. */
  wantedAt: instant,
  /**
   * Grows each time that a lookup is requested, so that a new request can be told from one that was already answered.
   */
  asked: z.int(),
  inputs: z.array(chainText),
  /** A payment or refund waits for it, and no node has ever shown it. It may therefore be in a block of any age. */
  isOnlyClaimed: z.boolean().optional(),
  /** The id of the record that first reported it, for log messages. */
  delivery: z.string().nullish(),
});
export type OpenTransaction = z.infer<typeof openTransaction>;

const openBlock = z.object({
  hash: chainText,
  number: z.int(),
  final: z.boolean(),
  /** The next depth that a payment waits for. Null when only finality is left to report. */
  awaitedDepth: z.int().nullable(),
});
export type OpenBlock = z.infer<typeof openBlock>;

export const ownAddress = z.object({
  address: chainText,
  /** For a retired address, this is its kind before it was retired, so that it is watched as before. */
  kind: addressKind,
  /**
   * False if it is registered only on another network of the family, and its invoice does not accept this network.
   * Money that reaches it here is still ours.
   */
  registered: z.boolean(),
  /** Payments from before this time are not searched for. */
  countsFrom: instant,
  /** When it was registered, or the time that the shop gave instead. */
  since: instant,
  /** When its last invoice's watch period ends, or null if it has had none. */
  freeAt: instant.nullable(),
  /** When that invoice was created, and when it was paid or closes. */
  live: z.object({ since: instant, until: instant }).nullable(),
});
export type OwnAddress = z.infer<typeof ownAddress>;

const hostedInvoice = z.object({
  providerId,
  environment,
  stage: z.enum(HOSTED_STAGES),
  createdAt: instant,
  version: z.int(),
});
export type HostedInvoice = z.infer<typeof hostedInvoice>;

const recordKeys = z.array(text(64)).max(MAX_QUERY_ROWS);

/**
 * A query on a store's behalf. `key` is the digest of the store's API key, which the ledger checks, so permission to
 * publish the query gives no access by itself. An error reply has an HTTP status, and a message that is safe to show
 * the store.
 */
function ofStore<Request extends z.ZodRawShape, Result extends z.ZodType>(request: Request, result: Result) {
  return {
    request: z.object({ key: text(64), store: name.nullable(), ...request }),
    reply: z.union([z.object({ status: z.int(), detail: z.string() }), z.object({ result })]),
  };
}

/** The requests that services may send to the ledger over NATS. The services keep no state of their own. */
export const queries = {
  /**
   * The settings in force. `retired` are networks that were removed from the settings, but whose payments must still
   * finish.
   */
  settings: {
    request: z.object({}),
    reply: z.object({
      booksId: name.nullable(),
      /** False while the fold is catching up with the log. The other fields may then be long out of date. */
      isCurrent: z.boolean(),
      settings,
      retired: z.array(network),
      unconfirmed: z.array(tokenRef),
    }),
  },
  /** Which of these dedupe keys belong to a record that Postgres has committed. */
  committed: { request: z.object({ keys: recordKeys }), reply: z.object({ keys: recordKeys }) },
  /** Transactions to look for. One that is missing stays listed for a week. */
  transactions: {
    request: z.object(paged.request),
    reply: z.object({ rows: z.array(openTransaction), ...paged.reply }),
  },
  /** Blocks to follow: those that are not final, or in which a payment waits for more depth. */
  blocks: {
    request: z.object(paged.request),
    reply: z.object({ rows: z.array(openBlock), ...paged.reply }),
  },
  /** Which of these addresses are ours, or were announced as recipients of this transaction. */
  relevant: {
    request: z.object({ network: networkId, txid: chainText, addresses: z.array(chainText).max(MAX_QUERY_ROWS) }),
    reply: z.object({ addresses: z.array(chainText) }),
  },
  /** Which of these transactions the books don't have in a block. */
  unbooked: {
    request: z.object({ network: networkId, txids: z.array(chainText).max(MAX_QUERY_ROWS) }),
    reply: z.object({ txids: z.array(chainText) }),
  },
  /** Every address of the network's family and environment. One is listed again whenever it changes. */
  addresses: {
    request: z.object(paged.request),
    reply: z.object({ rows: z.array(ownAddress), ...paged.reply }),
  },
  /** What the books say that our addresses hold. One is listed again whenever it changes. */
  holdings: {
    request: z.object(paged.request),
    reply: z.object({ rows: z.array(holding), ...paged.reply, hasMore: z.boolean() }),
  },
  /** What payers may see of these invoices. An id that is unknown, or of a hosted invoice, has no row. */
  payerInvoices: {
    request: z.object({ ids: z.array(entityId).max(MAX_PAYER_INVOICES) }),
    reply: z.object({ rows: z.array(payerInvoice) }),
  },
  /**
   * Creates an option for a payer, which may take some seconds. An error reply has an HTTP status and a message for the
   * payer.
   */
  payerOption: {
    request: optionRequest.extend({ id: entityId }),
    reply: z.union([z.object({ invoice: payerInvoice }), z.object({ status: z.int(), detail: z.string() })]),
  },
  /** The store that has the key, and the URL of its webhook. */
  storeInfo: ofStore({}, z.object({ name, webhook: z.string().nullable() })),
  /** The ids of the assets that a new invoice of the store would take. */
  storeMethods: ofStore({}, z.array(z.string())),
  /** Registers the store's one webhook, and answers with its URL as it is kept. */
  storeWebhook: ofStore({ url: text(2000) }, z.string()),
  /** Makes an order's invoice, or finds the one that it has. */
  storeOrder: ofStore({ order: greenfieldOrder }, greenfieldInvoice),
  storeInvoice: ofStore({ id: entityId }, greenfieldInvoice),
  storePayments: ofStore({ id: entityId }, z.array(greenfieldMethod)),
  /** Cancels an invoice that has received nothing. */
  storeWithdrawal: ofStore({ id: entityId }, greenfieldInvoice),
  /** The webhook that the notifier must send to the store about an invoice, if any, and its URL. */
  storeNews: ofStore(
    { id: entityId },
    z.object({ status: invoiceStatus, news: orderNews.nullable(), webhook: z.string().nullable() }),
  ),
  /**
   * Whether one of our addresses sent a transaction that was read without traces, in a block above `after` and up to
   * `last`.
   */
  unseenCall: {
    request: z.object({ network: networkId, after: z.int(), last: z.int() }),
    reply: z.object({ isFound: z.boolean() }),
  },
  /**
   * A source's hosted invoices, oldest first: by default the unpaid ones of the last 30 days. Page from the start each
   * time.
   */
  unpaid: {
    request: z.object({
      source: name,
      /**
       * `unpaid` by default. `unread` are those that lack a price or a payment's amount. `paid` are those of the last
       * week.
       */
      which: z.enum(["unpaid", "unread", "paid"]).optional(),
      after: paged.request.after,
    }),
    reply: z.object({ rows: z.array(hostedInvoice), ...paged.reply }),
  },
  /** The source's start time. Its payments from before then are not credited. */
  source: {
    request: z.object({ source: name }),
    reply: z.object({ since: instant }),
  },
  /** A scope's memos, in key order. A page may be short, so keep asking until one is empty. */
  memos: {
    request: z.object({ scope: memoScope, after: paged.request.after }),
    reply: z.object({ rows: z.array(memo), ...paged.reply }),
  },
} as const;

export type Query = keyof typeof queries;
export type QueryRequest<Name extends Query> = z.infer<(typeof queries)[Name]["request"]>;
export type QueryReply<Name extends Query> = z.infer<(typeof queries)[Name]["reply"]>;

export type StoreQuery = Extract<Query, `store${string}`>;
export type StoreRequest<Name extends StoreQuery> = Omit<QueryRequest<Name>, "key" | "store">;
export type StoreResult<Name extends StoreQuery> = Extract<QueryReply<Name>, { result: unknown }>["result"];
