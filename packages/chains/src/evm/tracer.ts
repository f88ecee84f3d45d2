import { OutsideError } from "@hookledger/schemas";
import type { z } from "zod";
import { IncompleteError } from "../chain-node.ts";
import { type Rpc, RpcError } from "./json-rpc.ts";
import { blockCallTraces, blockFlatTraces, callTrace, flatTrace, type Trace } from "./trace-movements.ts";

/** A plan can be upgraded, or a node reconfigured, while we run. */
const UNSUPPORTED_MEMORY_MS = 600_000;

const CALL_TRACER = { tracer: "callTracer" };

interface TraceMethod<Traced> {
  method: string;
  options: object[];
  schema: z.ZodType<Traced>;
}

export const TRANSACTION_TRACES: TraceMethod<Trace>[] = [
  { method: "debug_traceTransaction", options: [CALL_TRACER], schema: callTrace },
  { method: "trace_transaction", options: [], schema: flatTrace },
];

export const BLOCK_TRACES: TraceMethod<Trace[]>[] = [
  { method: "debug_traceBlockByNumber", options: [CALL_TRACER], schema: blockCallTraces },
  { method: "trace_block", options: [], schema: blockFlatTraces },
];

/** Takes a txid or a block's number. Resolves with null if the node will never trace it, and rejects if it only failed to. */
export type Tracer<Traced = Trace> = (subject: string) => Promise<Traced | null>;

export function createTracer<Traced>(rpc: Rpc, methods: TraceMethod<Traced>[]): Tracer<Traced> {
  const unsupportedUntil = new Map<string, number>();

  return async (subject) => {
    let failure: OutsideError | null = null;
    for (const { method, options, schema } of methods) {
      if (Date.now() < (unsupportedUntil.get(method) ?? 0)) continue;
      try {
        return await rpc(method, [subject, ...options], schema);
      } catch (error) {
        if (!(error instanceof OutsideError)) throw error;
        const refusal = error instanceof RpcError ? error.refusal : "passing";
        if (refusal === "unsupported") unsupportedUntil.set(method, Date.now() + UNSUPPORTED_MEMORY_MS);
        else if (refusal !== "pruned" && !error.tooLarge) failure = error;
        if (error.status === 429 || error.retryAfterMs !== null) break;
      }
    }
    if (!failure) return null;
    throw new IncompleteError(failure.message, {
      retryAfterMs: failure.retryAfterMs,
      status: failure.status ?? undefined,
    });
  };
}
