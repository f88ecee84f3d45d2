import { sumUnits } from "@hookledger/schemas";
import type { FastifyInstance } from "fastify";
import { Refusal } from "../../providers/stand-in.ts";
import type { Mined, NodeView } from "../memory-chain.ts";
import {
  type BitcoinTransaction,
  BLOCK_BITS,
  BLOCK_VERSION,
  merkleRoot,
  rawBlock,
  type ScriptedOutput,
  SEQUENCE,
} from "./transactions.ts";

const PAGE_TRANSACTIONS = 25;
const MAX_MEMPOOL_TRANSACTIONS = 50;
const MAX_LISTED_BLOCKS = 10;

type Block = Mined<BitcoinTransaction>;
type View = NodeView<BitcoinTransaction>;
type Path = Record<"txid" | "hash" | "address" | "vout", string> & { height?: string; start?: string; after?: string };
type Routes = Record<string, (path: Path) => unknown>;

/** Esplora's HTTP API. Hashes, heights and errors are plain text. */
export function routeEsploraApi(app: FastifyInstance, view: View): void {
  app.setErrorHandler<Refusal>(({ statusCode = 500, message }, _, reply) => reply.code(statusCode).send(message));
  const routes = { ...transactionRoutes(view), ...blockRoutes(view), ...addressRoutes(view) };
  for (const [url, answer] of Object.entries(routes)) {
    app.get<{ Params: Path }>(url, async ({ params }) => answer(params));
  }
}

function transactionRoutes(view: View): Routes {
  const find = (txid: string): BitcoinTransaction => found(view.find(txid), "Transaction").transaction;

  function outspend(txid: string, vout: number): object {
    for (const spender of [...view.pending(), ...minedNewestFirst(view)]) {
      const vin = spender.inputs.findIndex((input) => input.txid === txid && input.vout === vout);
      if (vin >= 0) return { spent: true, txid: spender.txid, vin, status: statusJson(view, spender.txid) };
    }
    return { spent: false };
  }

  return {
    "/tx/:txid": ({ txid }) => transactionJson(view, find(txid)),
    "/tx/:txid/status": ({ txid }) => statusJson(view, txid),
    "/tx/:txid/hex": ({ txid }) => Buffer.from(find(txid).raw).toString("hex"),
    "/tx/:txid/outspend/:vout": ({ txid, vout }) => outspend(txid, Number(vout)),
    "/tx/:txid/outspends": ({ txid }) => find(txid).outputs.map((_, vout) => outspend(txid, vout)),
    "/mempool/txids": () => view.pending().map(({ txid }) => txid),
  };
}

function blockRoutes(view: View): Routes {
  const find = (hash: string): Block => found(view.blockOf(hash), "Block");
  return {
    "/blocks/tip/hash": () => view.tip().hash,
    "/blocks/tip/height": () => String(view.tip().number),
    "/blocks/:height?": ({ height = view.tip().number }) =>
      Array.from({ length: MAX_LISTED_BLOCKS })
        .flatMap((_, back) => view.blockAt(Number(height) - back) ?? [])
        .map(blockJson),
    "/block-height/:height": ({ height }) => found(view.blockAt(Number(height)), "Block").hash,
    "/block/:hash": ({ hash }) => blockJson(find(hash)),
    "/block/:hash/raw": ({ hash }) => rawBlock(find(hash)),
    "/block/:hash/txids": ({ hash }) => find(hash).transactions.map(({ txid }) => txid),
    "/block/:hash/status": ({ hash }) => {
      const block = view.blockOf(hash);
      if (!block || view.blockAt(block.number) !== block) return { in_best_chain: false };
      return { in_best_chain: true, height: block.number, next_best: view.blockAt(block.number + 1)?.hash };
    },
    "/block/:hash/txs/:start?": ({ hash, start = 0 }) => {
      const { transactions } = find(hash);
      const from = Number(start);
      if (from >= transactions.length) throw new Refusal(404, "start index out of range");
      if (from % PAGE_TRANSACTIONS !== 0) throw new Refusal(400, "start index must be a multiple of 25");
      return transactions.slice(from, from + PAGE_TRANSACTIONS).map((each) => transactionJson(view, each));
    },
  };
}

function addressRoutes(view: View): Routes {
  const touching = (address: string, transactions: BitcoinTransaction[]): BitcoinTransaction[] =>
    transactions.filter(({ inputs, outputs }) =>
      [...outputs, ...inputs.map(({ spends }) => spends)].some((output) => output?.address === address),
    );
  const waiting = ({ address }: Path): object[] =>
    touching(address, view.pending().toReversed())
      .slice(0, MAX_MEMPOOL_TRANSACTIONS)
      .map((each) => transactionJson(view, each));

  function confirmed({ address, after }: Path): object[] {
    const history = touching(address, minedNewestFirst(view));
    const start = history.findIndex(({ txid }) => txid === after) + 1;
    if (after && start === 0) return [];
    return history.slice(start, start + PAGE_TRANSACTIONS).map((each) => transactionJson(view, each));
  }

  return {
    "/address/:address/txs": (path) => [...waiting(path), ...confirmed(path)],
    "/address/:address/txs/mempool": waiting,
    "/address/:address/txs/chain/:after?": confirmed,
  };
}

function minedNewestFirst(view: View): BitcoinTransaction[] {
  return Array.from({ length: view.tip().number + 1 })
    .flatMap((_, number) => view.blockAt(number)?.transactions ?? [])
    .reverse();
}

function found<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Refusal(404, `${what} not found`);
  return value;
}

function blockJson({ hash, number, parentHash, timeMs, transactions }: Block): object {
  return {
    id: hash,
    height: number,
    version: BLOCK_VERSION,
    timestamp: timeMs / 1000,
    tx_count: transactions.length,
    merkle_root: merkleRoot(transactions),
    previousblockhash: number === 0 ? null : parentHash,
    nonce: 0,
    bits: BLOCK_BITS,
  };
}

function transactionJson(view: View, { txid, raw, inputs, outputs }: BitcoinTransaction): object {
  const spent = inputs.flatMap(({ spends }) => spends ?? []);
  const total = (all: ScriptedOutput[]): bigint => sumUnits(all.map(({ amountUnits }) => amountUnits));
  return {
    txid,
    version: 2,
    locktime: 0,
    vin: inputs.map(({ spends, ...outpoint }) => ({
      ...outpoint,
      prevout: spends && outputJson(spends),
      scriptsig: "",
      is_coinbase: spends === null,
      sequence: SEQUENCE,
    })),
    vout: outputs.map(outputJson),
    size: raw.length,
    weight: raw.length * 4,
    fee: spent.length > 0 ? total(spent) - total(outputs) : 0,
    status: statusJson(view, txid),
  };
}

function outputJson({ script, address, amountUnits }: ScriptedOutput): object {
  return { scriptpubkey: script, scriptpubkey_address: address ?? undefined, value: amountUnits };
}

/** Esplora gives a transaction that it does not know the same status as one in the mempool. */
function statusJson(view: View, txid: string): object {
  const block = view.find(txid)?.block;
  if (!block) return { confirmed: false };
  return { confirmed: true, block_height: block.number, block_hash: block.hash, block_time: block.timeMs / 1000 };
}
