import { MAX_INSTANT_MS } from "@hookledger/schemas";
import type { Hex } from "viem";
import { z } from "zod";
import { parseTronAddress } from "../families/tron.ts";
import { amount, count, hash } from "../rest-api.ts";

// This JSON is made from protobuf, which leaves out every zero, empty text and empty list.

const hex = z.string().regex(/^[0-9a-f]*$/);
const prefixed = (digits: string): Hex => `0x${digits}`;
const text = hex.transform((digits) => Buffer.from(digits, "hex").toString());
const units = amount.default(0n);
const time = count.pipe(z.int().max(MAX_INSTANT_MS));
const address = hex.regex(/^41.{40}$/).transform(parseTronAddress);

/**
 * A node answers `{}` for "not found". Its errors have status 200 too, so only a strictly empty object becomes null.
 */
export function orNothing<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return z.union([schema, z.strictObject({}).transform(() => null)]);
}

export const header = z
  .object({
    blockID: hash,
    block_header: z.object({
      raw_data: z.object({ number: count.default(0), parentHash: hex.default(""), timestamp: time.default(0) }),
    }),
  })
  .transform(({ blockID, block_header: { raw_data } }) => ({
    hash: blockID,
    number: raw_data.number,
    parentHash: raw_data.parentHash,
    time: raw_data.timestamp,
  }));

/** In the EVM's spelling, since the same events are logged. */
const log = z.object({
  address: hex.regex(/^(41)?.{40}$/).transform((digits) => prefixed(digits.slice(-40))),
  topics: z.array(hash.transform(prefixed)).default([]),
  data: hex.transform(prefixed).default("0x"),
});

const internalTransaction = z.object({
  caller_address: address,
  /** Some staking operations have no recipient. */
  transferTo_address: address.nullable().catch(null),
  callValueInfo: z.array(z.object({ callValue: z.bigint().default(0n), tokenId: hex.max(64).optional() })).default([]),
  note: text.default(""),
  rejected: z.boolean().default(false),
});

export const info = z.object({
  id: hash,
  blockNumber: count,
  blockTimeStamp: time,
  /** All TRX that the sender burned: for energy, bandwidth, an activation, a memo or several signatures. */
  fee: units,
  /** What the network paid the sender: voting rewards, and a stake that has ended, under Stake 2.0 and 1.0. */
  withdraw_amount: units,
  withdraw_expire_amount: units,
  unfreeze_amount: units,
  /** Only where code ran, as is `receipt.result`. */
  contract_address: address.optional(),
  receipt: z.object({ result: z.string().optional() }).default({}),
  result: z.string().optional(),
  log: z.array(log).default([]),
  internal_transactions: z.array(internalTransaction).default([]),
});
export type Info = z.infer<typeof info>;

/** A node writes the id's digits in hex, and TronGrid's lists as they are. Tokens had names before they had ids. */
const assetName = hex.max(64).transform((name) => /^\d{7,}$/.exec(Buffer.from(name, "hex").toString())?.[0] ?? name);

const transfer = { owner_address: address, to_address: address, amount: units };
const tokenValue = { owner_address: address, call_token_value: units, token_id: units };

function contractOf<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  value: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; parameter: z.ZodObject<{ value: z.ZodObject<Shape> }> }> {
  return z.object({ type: z.literal(type), parameter: z.object({ value: z.object(value) }) });
}

const payingContract = z.discriminatedUnion("type", [
  contractOf("TransferContract", transfer),
  contractOf("TransferAssetContract", { ...transfer, asset_name: assetName }),
  contractOf("TriggerSmartContract", { ...tokenValue, call_value: units }),
  contractOf("CreateSmartContract", { ...tokenValue, new_contract: z.object({ call_value: units }) }),
]);
const payingTypes: string[] = payingContract.options.map(({ shape }) => shape.type.value);
/** Staking, votes, permissions and the like. Only a shielded transfer has no owner. */
const otherContract = z
  .object({
    type: z.string().refine((type) => !payingTypes.includes(type)),
    parameter: z.object({ value: z.object({ owner_address: address.optional(), frozen_balance: units }) }),
  })
  .transform(({ type, parameter }) => ({
    type: "other" as const,
    isTrade: /^(Exchange|Market)/.test(type),
    parameter,
  }));

export const transaction = z.object({
  txID: hash,
  ret: z.array(z.object({ contractRet: z.string().optional() })).default([]),
  raw_data: z.object({ contract: z.tuple([z.union([payingContract, otherContract])]) }),
});
export type Transaction = z.infer<typeof transaction>;

/** A call that reverts has succeeded, with a message. A node writes that in hex, or for `visible` as it is. */
export const constantCall = z
  .object({
    result: z.object({ code: z.string().default("SUCCESS"), message: text.or(z.string()).default("") }),
    constant_result: z.array(hex).default([]),
  })
  .transform(({ result, constant_result: [returned = ""] }) => ({ ...result, returned: prefixed(returned) }));

export const assetIssue = z.object({ id: z.string(), precision: count.default(0) });

/** Staked TRX and unclaimed rewards are not part of `balance`. */
export const account = z.object({
  address: z.string(),
  balance: units,
  /** Java-tron's own spelling. Each transaction that the account sends sets it, even one that costs no TRX. */
  latest_opration_time: time.optional(),
  assetV2: z.array(z.object({ key: z.string(), value: units })).default([]),
});
export type Account = z.infer<typeof account>;
