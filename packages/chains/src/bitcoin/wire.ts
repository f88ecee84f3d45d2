import { chainText, MAX_INSTANT_MS } from "@hookledger/schemas";
import { z } from "zod";
import { amount, count, hash, json } from "../rest-api.ts";

export const plainHash = z.string().trim().pipe(hash);
export const height = json(count);

export const header = json(
  z.object({
    id: hash,
    height: count,
    previousblockhash: hash.nullish(),
    timestamp: count.pipe(z.int().max(MAX_INSTANT_MS / 1000)),
  }),
).transform(({ id, height, previousblockhash, timestamp }) => ({
  hash: id,
  number: height,
  parentHash: previousblockhash ?? "",
  time: timestamp * 1000,
}));

const output = z
  .object({ scriptpubkey_address: chainText.nullish(), value: amount })
  .transform(({ scriptpubkey_address, value }) => ({ address: scriptpubkey_address ?? null, units: value }));

/** Null for a coinbase's, which spends nothing. */
const input = z.union([
  z.object({ is_coinbase: z.literal(true) }).transform(() => null),
  z.object({ txid: hash, vout: count, prevout: output }),
]);

/** Null in the mempool. */
const block = z.union([
  z.object({ confirmed: z.literal(false) }).transform(() => null),
  z
    .object({ confirmed: z.literal(true), block_hash: hash, block_height: count })
    .transform(({ block_hash, block_height }) => ({ hash: block_hash, number: block_height })),
]);

const anyTransaction = z.object({ txid: hash, vin: z.array(input), vout: z.array(output), status: block });
export const transaction = json(anyTransaction);
export const transactions = json(z.array(anyTransaction));

export const countedHeader = z.intersection(header, json(z.object({ tx_count: count })));

export const outspend = json(z.object({ spent: z.boolean(), txid: hash.nullish() }));
