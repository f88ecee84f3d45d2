import { shortDigest } from "@hookledger/crypto";
import { Refusal } from "@hookledger/domain";
import { appendRecord, createRecord } from "@hookledger/runtime";
import { decodeRecord, type Fact, type LogRecord } from "@hookledger/schemas";
import { eq } from "drizzle-orm";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import type { RecordRow } from "../store/commit.ts";
import { records } from "../store/tables.ts";
import type { ApiContext } from "./context.ts";
import { Problem } from "./problem.ts";

const FOLD_WAIT_MS = 10_000;

export const writeHeaders = z.looseObject({
  "idempotency-key": z
    .string()
    .min(1)
    .max(255)
    .optional()
    .describe("A call that repeats it gets the first call's result."),
});

/** Appends a command in the caller's name and waits for the fold. A retry gets the first call's command. */
export type Submit = <Command extends Fact>(command: Command) => Promise<Command & { record: LogRecord }>;

/** A call may submit several commands. Each has a key of its own, so a retry takes up where the call broke off. */
export function submitter(context: ApiContext, request: FastifyRequest): Submit {
  const origin = { kind: "request", token: request.caller, fingerprint: fingerprintOf(request) } as const;
  let part = 0;

  return async <Command extends Fact>(command: Command) => {
    const record = createRecord(origin, [command], keyOf(request, part++));
    const { position } = await appendRecord(context.bus, record);
    const folded = (await context.progress.untilApplied(position, FOLD_WAIT_MS))
      ? await recordAt(context, position)
      : null;
    if (folded?.id !== record.id) {
      throw new Problem(
        503,
        "the call is stored, and will take effect when the ledger gets to it: retry with the same Idempotency-Key",
      );
    }
    if (folded.refusal !== null) throw new Refusal(folded.refusal, folded.detail ?? "");
    if (folded.outcome === "unreadable") throw new Error(`record ${position}: ${folded.detail}`);
    const first =
      folded.duplicateOf === null
        ? record
        : requireSameCall(await recordAt(context, folded.duplicateOf), origin.fingerprint);
    return { ...(first.facts[0] as Command), record: first };
  };
}

/** The command of an earlier call under this one's key. It is for a call that would do something outside first. */
export async function earlierCommand({ db }: ApiContext, request: FastifyRequest): Promise<Fact | undefined> {
  const key = keyOf(request, 0);
  const [row] = key === null ? [] : await db.select().from(records).where(eq(records.key, key));
  return row && requireSameCall(row, fingerprintOf(request)).facts[0];
}

function keyOf({ headers, caller }: FastifyRequest, part: number): string | null {
  const idempotencyKey = headers["idempotency-key"]?.toString();
  return idempotencyKey === undefined ? null : shortDigest("request", caller, idempotencyKey, part);
}

function fingerprintOf({ routeOptions, params, body }: FastifyRequest): string {
  return shortDigest(routeOptions.url ?? "", JSON.stringify([params, body]));
}

function requireSameCall({ payload }: RecordRow, fingerprint: string): LogRecord {
  const first = decodeRecord(payload);
  if (first.origin.kind === "request" && first.origin.fingerprint === fingerprint) return first;
  throw new Problem(422, "this Idempotency-Key was used for another call");
}

async function recordAt({ db }: ApiContext, position: number): Promise<RecordRow> {
  const [row] = await db.select().from(records).where(eq(records.position, position));
  if (!row) throw new Problem(503, "the books are being made again");
  return row;
}
