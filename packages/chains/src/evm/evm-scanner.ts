import { type Network, OutsideError } from "@hookledger/schemas";
import { numberToHex } from "viem/utils";
import type { z } from "zod";
import { type Range, type ScannedBlock, type Scanner, type Spotted, spanOfBlocks, spot } from "../scanner.ts";
import { type Rpc, RpcError } from "./json-rpc.ts";
import { TRANSFER, tokenMovements } from "./token-movements.ts";
import { coinMovement, type Trace } from "./trace-movements.ts";
import { BLOCK_TRACES, createTracer } from "./tracer.ts";
import * as wire from "./wire.ts";

/** Traces that have failed for so long are done without, so that they don't hold up all other payments. */
const TRACE_PATIENCE_MS = 120_000;

/** Tokens show in logs, coin in a block's transactions, and coin that a contract sent in its traces. */
export function createEvmScanner(network: Network, rpc: Rpc): Scanner {
  const listed = new Set(network.assets.map(({ contract }) => contract));
  const tokens = [...listed].filter((contract) => contract !== null);
  const tracer = createTracer(rpc, BLOCK_TRACES);
  let tracesFailingSince: number | null = null;

  async function readLogs({ from, to }: Range): Promise<Spotted[]> {
    if (tokens.length === 0) return [];
    const filter = { fromBlock: numberToHex(from), toBlock: numberToHex(to), address: tokens, topics: [TRANSFER] };
    try {
      return (await rpc("eth_getLogs", [filter], wire.minedLogs)).flatMap((log) =>
        spot(tokenMovements([log]), listed, { txid: log.transactionHash, height: log.blockNumber, time: null }),
      );
    } catch (error) {
      // Every vendor refuses a range in its own words, so any refusal is first answered with a smaller one.
      if (error instanceof RpcError && to > from) throw new OutsideError(error.message, { tooLarge: true });
      throw error;
    }
  }

  async function blockAt<Block>(height: number, isFull: boolean, schema: z.ZodType<Block>): Promise<Block> {
    const block = await rpc("eth_getBlockByNumber", [numberToHex(height), isFull], schema.nullable());
    if (!block) throw new OutsideError("a node lacks a block that is below its head");
    return block;
  }

  async function readTraces(height: number): Promise<Trace[] | null> {
    try {
      const traces = await tracer(numberToHex(height));
      tracesFailingSince = null;
      return traces;
    } catch (error) {
      tracesFailingSince ??= Date.now();
      if (Date.now() - tracesFailingSince < TRACE_PATIENCE_MS) throw error;
      return null;
    }
  }

  async function readCoin(height: number, withTraces: boolean): Promise<ScannedBlock> {
    const { transactions, ...header } = await blockAt(height, true, wire.fullBlock);
    const traces = withTraces && transactions.length > 0 ? await readTraces(height) : null;
    const spotted = transactions.flatMap(({ hash: txid, from, to, value }, index) => {
      const trace = traces?.[index];
      const movements = trace?.reverted ? [] : [coinMovement(from, to, value), ...(trace?.movements ?? [])];
      return spot(movements, listed, { txid, height, time: header.time });
    });
    return { header, spotted };
  }

  return {
    recheck: readLogs,

    async span(range, level) {
      // Logs come first, so that a range which is refused wastes no other call.
      const logged = await readLogs(range);
      if (level === "tokens" || !listed.has(null)) {
        const first = await blockAt(range.from, false, wire.header);
        const last = range.to === range.from ? first : await blockAt(range.to, false, wire.header);
        return { first, last, spotted: logged };
      }
      const times = new Map<number, number>();
      const span = await spanOfBlocks(range, async (height) => {
        const block = await readCoin(height, level === "traces");
        times.set(height, block.header.time);
        return block;
      });
      const timed = logged.map((each) => ({ ...each, time: times.get(each.height) ?? null }));
      return { ...span, spotted: [...span.spotted, ...timed] };
    },
  };
}
