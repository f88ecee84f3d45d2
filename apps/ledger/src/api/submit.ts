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
  const idempotencyKey = request.headers["idempotency-key"]?.toString();
  const token = request.caller;
  const fingerprint = shortDigest(request.routeOptions.url ?? "", JSON.stringify([request.params, request.body]));
  let part = 0;

  return async <Command extends Fact>(command: Command) => {
    const key = idempotencyKey === undefined ? null : shortDigest("request", token, idempotencyKey, part++);
    const record = createRecord({ kind: "request", token, fingerprint }, [command], key);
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
    if (folded.duplicateOf === null) return { ...command, record };

    const first = decodeRecord((await recordAt(context, folded.duplicateOf)).payload);
    if (first.origin.kind !== "request" || first.origin.fingerprint !== fingerprint) {
      throw new Problem(422, "this Idempotency-Key was used for another call");
    }
    return { ...(first.facts[0] as Command), record: first };
  };
}

async function recordAt({ db }: ApiContext, position: number): Promise<RecordRow> {
  const [row] = await db.select().from(records).where(eq(records.position, position));
  if (!row) throw new Problem(503, "the books are being made again");
  return row;
}
