import { z } from "zod";
import { instant } from "./primitives.ts";
import { chainText, networkId } from "./settings.ts";

/** Keeps every answer under NATS's default `max_payload`. */
export const MAX_QUERY_ROWS = 1000;

/**
 * Rows come in the order in which they last changed. `cursor` stands after the last row, so asking with it later
 * gives what is new since. A full page means that there is more.
 */
const paged = {
  request: { network: networkId, after: z.string().nullable() },
  reply: { cursor: z.string().nullable() },
};

export const openTransaction = z.object({
  txid: chainText,
  /** `wanted`: not on the chain as far as the books know, or to be read again. `missing`: given up on, or replaced. */
  state: z.enum(["wanted", "mempool", "missing"]),
  /** When it was announced, or when its block was orphaned. */
  wantedAt: instant,
  /** Grows each time that a look is asked for, so that one that was answered can be told from a new one. */
  asked: z.int(),
  inputs: z.array(chainText),
});
export type OpenTransaction = z.infer<typeof openTransaction>;

export const openBlock = z.object({
  hash: chainText,
  number: z.int(),
  final: z.boolean(),
  /** The next depth that a payment waits for. Null when only finality is left to report. */
  awaitedDepth: z.int().nullable(),
});
export type OpenBlock = z.infer<typeof openBlock>;

/** What services may ask the ledger over NATS. They keep no state of their own. */
export const queries = {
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
} as const;

export type Query = keyof typeof queries;
export type QueryRequest<Name extends Query> = z.infer<(typeof queries)[Name]["request"]>;
export type QueryReply<Name extends Query> = z.infer<(typeof queries)[Name]["reply"]>;
