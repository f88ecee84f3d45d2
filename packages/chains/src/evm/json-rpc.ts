import { type CallOutside, OutsideError } from "@hookledger/schemas";
import { z } from "zod";
import type { Endpoint } from "../chain.ts";

const UNSUPPORTED_CODES = [-32601, -32004];
const FORBIDDEN_STATUSES = [401, 402, 403, 405];
const BUSY = /rate.?limit|too many|temporar|try again|time.?out|timed out|capacity|exceeded|overload/i;
const PRUNED = /missing trie node|historical state|pruned|state.* (not available|unavailable)|archive/i;
const UNSUPPORTED =
  /(method|debug|trace).*(not (found|available|allowed|supported|enabled|whitelisted)|does not exist|disabled)|unsupported|upgrade/i;
const REVERTED = /revert|invalid opcode/i;

/** Why a node refused a call. Only `passing` may end by itself. */
export type Refusal = "unsupported" | "pruned" | "reverted" | "passing";

export class RpcError extends OutsideError {
  readonly refusal: Refusal;

  constructor(message: string, refusal: Refusal) {
    super(message);
    this.refusal = refusal;
  }
}

export type Rpc = <Result>(method: string, params: unknown[], result: z.ZodType<Result>) => Promise<Result>;

const envelope = z.object({
  result: z.unknown().optional(),
  error: z.object({ code: z.int().catch(0), message: z.string().catch("") }).nullish(),
});

export function connectRpc({ url, headers }: Endpoint, call: CallOutside): Rpc {
  const { host } = new URL(url);
  const request = { url, method: "POST", headers: { "content-type": "application/json", ...headers } } as const;

  return async (method, params, schema) => {
    const { status, text } = await call({
      ...request,
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    const { result, error } = readEnvelope(text);
    if (error || status !== 200) {
      // A node's own words may repeat the key in its URL, so they are read and never passed on.
      const how = error ? `error ${error.code}` : `status ${status}`;
      throw new RpcError(
        `${host} refused ${method} with ${how}`,
        classify(status, error?.code ?? 0, error?.message ?? ""),
      );
    }
    const parsed = schema.safeParse(result);
    if (!parsed.success) throw new OutsideError(`${host} sent an answer to ${method} that can't be read`);
    return parsed.data;
  };
}

function readEnvelope(text: string): z.infer<typeof envelope> {
  try {
    return envelope.parse(JSON.parse(text));
  } catch {
    return {};
  }
}

/** Nodes agree on few codes, so their words decide too. What is not recognised counts as passing. */
function classify(status: number, code: number, fullMessage: string): Refusal {
  const message = fullMessage.slice(0, 300);
  if (UNSUPPORTED_CODES.includes(code)) return "unsupported";
  if (BUSY.test(message)) return "passing";
  if (PRUNED.test(message)) return "pruned";
  if (UNSUPPORTED.test(message) || FORBIDDEN_STATUSES.includes(status)) return "unsupported";
  return REVERTED.test(message) ? "reverted" : "passing";
}
