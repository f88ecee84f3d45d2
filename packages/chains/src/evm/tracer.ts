import { OutsideError } from "@hookledger/schemas";
import { IncompleteError } from "../chain-node.ts";
import { type Rpc, RpcError } from "./json-rpc.ts";
import { callTrace, flatTrace, type Trace } from "./trace-movements.ts";

/** A plan can be upgraded, or a node reconfigured, while we run. */
const UNSUPPORTED_MEMORY_MS = 600_000;

const METHODS = [
  { method: "debug_traceTransaction", options: [{ tracer: "callTracer" }], schema: callTrace },
  { method: "trace_transaction", options: [], schema: flatTrace },
];

/** Resolves with null if the node will never trace this transaction, and rejects if it only failed to. */
export type Tracer = (txid: string) => Promise<Trace | null>;

export function createTracer(rpc: Rpc): Tracer {
  const unsupportedUntil = new Map<string, number>();

  return async (txid) => {
    let failure: OutsideError | null = null;
    for (const { method, options, schema } of METHODS) {
      if (Date.now() < (unsupportedUntil.get(method) ?? 0)) continue;
      try {
        return await rpc(method, [txid, ...options], schema);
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
