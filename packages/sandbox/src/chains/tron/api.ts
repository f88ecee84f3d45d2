import type { FastifyInstance } from "fastify";
import { toFunctionSelector } from "viem";
import { z } from "zod";
import type { Mined, NodeView } from "../memory-chain.ts";
import { isTrc20, type Moment, TRX } from "./accounts.ts";
import { constantCall } from "./constant-call.ts";
import type { TronQuirks } from "./quirks.ts";
import { hexAddress, type TronTransaction, word } from "./transactions.ts";

const SOLID_BEHIND_BLOCKS = 19;
const MAX_BLOCKS_PER_RANGE = 100;
const EXPIRES_AFTER_MS = 60_000;
const CLOSED_WHEN_LITE = /^(gettransaction|getblockby)/;

type Block = Mined<TronTransaction>;

export interface TronApiOptions {
  quirks: TronQuirks;
  /** By a TRC-20's hex address, or a TRC-10's id. */
  decimals: ReadonlyMap<string, number>;
  balancesOf(address: string, moment: Moment): Map<string, bigint>;
  sentBy(address: string, moment: Moment): TronTransaction[];
}

const integer = z.coerce.number().int();
const parameters = z.object({
  value: z.coerce.string().default(""),
  id_or_num: z.string().optional(),
  detail: z.union([z.boolean(), z.stringbool()]).default(false),
  num: integer.default(0),
  startNum: integer.default(0),
  endNum: integer.default(0),
  contract_address: z.string().default("41"),
  function_selector: z.string().optional(),
  parameter: z.string().default(""),
  data: z.string().default(""),
  address: z.string().default("41"),
});
type Method = (asked: z.output<typeof parameters>) => object | undefined;

/** java-tron's HTTP API. Answers are always in hex, as they are without `visible`. */
export function routeTronApi(app: FastifyInstance, view: NodeView<TronTransaction>, options: TronApiOptions): void {
  // A node reads any body as JSON, and reports a bad request with status 200.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("*", { parseAs: "string" }, async (_: unknown, text: string) =>
    JSON.parse(text || "{}"),
  );
  app.setErrorHandler<Error>(({ message }, _, reply) => reply.code(200).send({ Error: message }));

  const moments = {
    wallet: (): Moment => "latest",
    walletsolidity: (): Moment => Math.max(0, view.tip().number - SOLID_BEHIND_BLOCKS),
  };
  for (const [prefix, moment] of Object.entries(moments)) {
    for (const [name, method] of Object.entries(methodsOf(view, moment, options))) {
      app.route({
        method: ["GET", "POST"],
        url: `/${prefix}/${name}`,
        handler: async ({ body, query }) =>
          options.quirks.isLite && CLOSED_WHEN_LITE.test(name)
            ? "this API is closed because this node is a lite fullnode"
            : (method(parameters.parse(body ?? query)) ?? {}),
      });
    }
  }
}

function methodsOf(
  view: NodeView<TronTransaction>,
  moment: () => Moment,
  { decimals, quirks, balancesOf, sentBy }: TronApiOptions,
): Record<string, Method> {
  const height = (now = moment()): number => (now === "latest" ? view.tip().number : now);
  const reached = (block: Block | undefined): Block | undefined =>
    block && block.number <= height() ? block : undefined;
  const at = (number: number): Block | undefined => reached(view.blockAt(number));
  const infoOf = (transaction: TronTransaction, block: Block): object =>
    infoJson(quirks.keepsInternalTransactions ? transaction : { ...transaction, internal: [] }, block);
  /** A transaction runs while the block before its own is the head. Real blocks never share a time, but ours may. */
  const timeBefore = ({ txid }: TronTransaction): number => {
    const block = view.find(txid)?.block;
    return block ? Math.min(at(block.number - 1)?.timeMs ?? 0, block.timeMs - 1) : view.tip().timeMs;
  };
  const ofMined =
    (json: typeof infoOf): Method =>
    ({ value }) => {
      const found = view.find(value);
      const block = reached(found?.block);
      return found && block && json(found.transaction, block);
    };

  return {
    getnowblock: () => blockJson(at(height())),
    getblockbynum: ({ num }) => blockJson(at(num)),
    getblock: ({ id_or_num = String(height()), detail }) =>
      blockJson(id_or_num.length === 64 ? reached(view.blockOf(id_or_num)) : at(Number(id_or_num)), detail),
    getblockbylimitnext({ startNum, endNum }) {
      const length = endNum - startNum > MAX_BLOCKS_PER_RANGE ? 0 : endNum - startNum;
      return {
        block: unlessEmpty(Array.from({ length }).flatMap((_, index) => blockJson(at(startNum + index)) ?? [])),
      };
    },
    gettransactionbyid: ofMined(transactionJson),
    gettransactioninfobyid: ofMined(infoOf),
    gettransactioninfobyblocknum({ num }) {
      if (num <= 0) return undefined;
      const block = at(num);
      return block?.transactions.map((transaction) => infoOf(transaction, block)) ?? [];
    },
    getassetissuebyid: ({ value: id }) =>
      decimals.has(id) ? { id, precision: decimals.get(id) || undefined } : undefined,
    getaccount({ address }) {
      const held = [...balancesOf(hexAddress(address), moment())].filter(([asset]) => !isTrc20(asset));
      const sentAfter = sentBy(hexAddress(address), moment()).map(timeBefore);
      if (held.length + sentAfter.length === 0) return undefined;
      return {
        address: hexAddress(address),
        latest_opration_time: Math.max(0, ...sentAfter) || undefined,
        balance: new Map(held).get(TRX) || undefined,
        assetV2: unlessEmpty(held.flatMap(([key, value]) => (key === TRX ? [] : { key, value }))),
      };
    },
    triggerconstantcontract({ contract_address, function_selector, parameter, data }) {
      const balanceOf = (address: string, asset: string): bigint => balancesOf(address, moment()).get(asset) ?? 0n;
      return constantCall(
        { quirks, decimals, balanceOf, block: at(height()) ?? view.tip() },
        hexAddress(contract_address),
        function_selector ? toFunctionSelector(function_selector).slice(2) + parameter : data,
      );
    },
  };
}

/** As in all JSON that is made from protobuf, a zero or an empty list is left out. */
function blockJson(block: Block | undefined, detail = true): object | undefined {
  if (!block) return undefined;
  const { hash, number, parentHash, timeMs, transactions } = block;
  return {
    blockID: hash,
    block_header: { raw_data: { number: number || undefined, parentHash, timestamp: timeMs || undefined } },
    transactions: detail ? unlessEmpty(transactions.map(transactionJson)) : undefined,
  };
}

export function transactionJson({ txid, type, value, result, sentAt }: TronTransaction): object {
  const contract = [{ parameter: { value, type_url: `type.googleapis.com/protocol.${type}` }, type }];
  return {
    ret: [{ contractRet: result }],
    txID: txid,
    raw_data: { contract, expiration: sentAt + EXPIRES_AFTER_MS, timestamp: sentAt },
  };
}

function infoJson({ txid, value, result, log, internal, fee, withdrawn }: TronTransaction, block: Block): object {
  const plain = { id: txid, fee, blockNumber: block.number, blockTimeStamp: block.timeMs, contractResult: [""] };
  if (!value.contract_address) return { ...plain, ...withdrawn, receipt: { net_usage: 268 } };
  return {
    ...plain,
    // USDT answers a transfer that succeeded with a word of zeros.
    ...(result === "SUCCESS" ? { contractResult: [word(0n)] } : { result: "FAILED" }),
    contract_address: value.contract_address,
    receipt: { energy_usage_total: 30_000, net_usage: 345, result },
    log: unlessEmpty(log),
    internal_transactions: unlessEmpty(internal),
  };
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}
