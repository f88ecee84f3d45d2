import type { FastifyInstance } from "fastify";
import { toEventSelector } from "viem";
import { z } from "zod";
import type { Mined, NodeView } from "../memory-chain.ts";
import { hexAddress, hexText, type TronTransaction, word } from "./transactions.ts";

const SOLID_BEHIND_BLOCKS = 19;
const MAX_BLOCKS_PER_RANGE = 100;
const EXPIRES_AFTER_MS = 60_000;
const TRANSFER_TOPIC = toEventSelector("Transfer(address,address,uint256)").slice(2);

type Block = Mined<TronTransaction>;

export interface TronApiOptions {
  apiKey?: string;
  keepsInternalTransactions: boolean;
  /** By a TRC-20's hex address, or a TRC-10's id. */
  decimals: ReadonlyMap<string, number>;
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
  app.addHook("onRequest", ({ headers }, reply, proceed) => {
    if (!options.apiKey || headers["tron-pro-api-key"] === options.apiKey) proceed();
    else reply.code(401).send({ Error: "ApiKey not exists" });
  });

  const heights = {
    wallet: () => view.tip().number,
    walletsolidity: () => Math.max(0, view.tip().number - SOLID_BEHIND_BLOCKS),
  };
  for (const [prefix, height] of Object.entries(heights)) {
    for (const [name, method] of Object.entries(methodsOf(view, height, options))) {
      app.route({
        method: ["GET", "POST"],
        url: `/${prefix}/${name}`,
        handler: async ({ body, query }) => method(parameters.parse(body ?? query)) ?? {},
      });
    }
  }
}

function methodsOf(
  view: NodeView<TronTransaction>,
  height: () => number,
  { decimals, keepsInternalTransactions }: TronApiOptions,
): Record<string, Method> {
  const reached = (block: Block | undefined): Block | undefined =>
    block && block.number <= height() ? block : undefined;
  const at = (number: number): Block | undefined => reached(view.blockAt(number));
  const mined = (): TronTransaction[] =>
    Array.from({ length: height() + 1 }).flatMap((_, number) => at(number)?.transactions ?? []);
  const infoOf = (transaction: TronTransaction, block: Block): object =>
    infoJson(keepsInternalTransactions ? transaction : { ...transaction, internal: [] }, block);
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
      const own = hexAddress(address);
      const activates = ({ value, internal }: TronTransaction): boolean =>
        [value.owner_address, value.to_address].includes(own) ||
        internal.some((call) => Object.values(call).includes(own));
      return mined().some(activates) ? { address: own } : undefined;
    },
    triggerconstantcontract({ contract_address, function_selector, parameter }) {
      const found = decimals.get(hexAddress(contract_address));
      if (found === undefined) {
        return { result: { code: "CONTRACT_VALIDATE_ERROR", message: hexText("Smart contract is not exist.") } };
      }
      const answers: Record<string, () => bigint> = {
        "decimals()": () => BigInt(found),
        "balanceOf(address)": () => tokenBalance(mined(), hexAddress(contract_address), parameter),
      };
      const answer = answers[function_selector ?? ""]?.();
      return { result: { result: true }, constant_result: [answer === undefined ? "" : word(answer)] };
    },
  };
}

/** Senders are made up and were never paid, so a balance stops at zero. */
function tokenBalance(transactions: TronTransaction[], contract: string, owner: string): bigint {
  let units = 0n;
  for (const { address, topics, data } of transactions.flatMap(({ log }) => log)) {
    if (!contract.endsWith(address) || topics[0] !== TRANSFER_TOPIC || data === undefined) continue;
    if (topics[1] === owner) units -= BigInt(`0x${data}`);
    if (topics[2] === owner) units += BigInt(`0x${data}`);
  }
  return units > 0n ? units : 0n;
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

function transactionJson({ txid, type, value, result, sentAt }: TronTransaction): object {
  const contract = [{ parameter: { value, type_url: `type.googleapis.com/protocol.${type}` }, type }];
  return {
    ret: [{ contractRet: result }],
    txID: txid,
    raw_data: { contract, expiration: sentAt + EXPIRES_AFTER_MS, timestamp: sentAt },
  };
}

function infoJson({ txid, value, result, log, internal }: TronTransaction, block: Block): object {
  const plain = { id: txid, blockNumber: block.number, blockTimeStamp: block.timeMs, contractResult: [""] };
  if (!value.contract_address) return { ...plain, receipt: { net_usage: 268 } };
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
