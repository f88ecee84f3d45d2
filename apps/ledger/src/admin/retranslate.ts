import { memoId } from "@hookledger/domain";
import { appendRecord, createRecord, OperatorError } from "@hookledger/runtime";
import { type LogRecord, MEMOS, memosFact } from "@hookledger/schemas";
import { and, inArray, lte, sql } from "drizzle-orm";
import { readPayload } from "../fold/read-payload.ts";
import type { Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { readAll } from "../store/paging.ts";
import { memos, records } from "../store/tables.ts";
import { type Admin, withLiveBooks } from "./admin.ts";
import { type Retry, retryFaults } from "./retry-faults.ts";

export const AWAITS_TRANSLATION = sql`${records.outcome} = 'unreadable'
  and not exists (select from ${memos} where ${memos.id} = ${memoId(MEMOS.settledRecords.scope, "")} || ${records.id})`;

export interface Retranslation {
  position: number;
  source: string | null;
  result: "translated" | "dismissed" | "unreadable";
  problem: string | null;
}

export interface RetranslateOptions {
  /** Makes a new record of a stored body, or null if its source is no longer configured. */
  translate(source: string, body: Uint8Array): LogRecord | null;
  /** Positions to give up on, if they still can't be read. */
  dismiss: number[];
  onResult(result: Retranslation): void;
  onRetry(retry: Retry): void;
}

/** Translates each unreadable delivery again, and retries each fault, in new records. The old ones stay as they are. */
export function retranslate(
  admin: Admin,
  { translate, dismiss, onResult, onRetry }: RetranslateOptions,
): Promise<void> {
  const { bus } = admin;
  return withLiveBooks(admin, async ({ db }) => {
    await requireUnreadable(db, dismiss);
    // Records that this run appends are left for the next.
    const { position: end } = await readCheckpoint(db);
    const where = [AWAITS_TRANSLATION, lte(records.position, end)];
    for await (const rows of readAll(db, { table: records, orderBy: [records.position], where }, 100)) {
      for (const { position, id, source, detail, payload } of rows) {
        const fresh = source === null ? null : translate(source, readPayload(payload).body);
        const result = fresh?.problem === null ? "translated" : dismiss.includes(position) ? "dismissed" : "unreadable";
        if (fresh && result === "translated") await appendRecord(bus, fresh);
        if (result !== "unreadable") {
          const settled = memosFact(MEMOS.settledRecords, [[id, result]]);
          await appendRecord(bus, createRecord({ kind: "service", service: "ledger" }, [settled]));
        }
        onResult({ position, source, result, problem: fresh ? fresh.problem : detail });
      }
    }
    for await (const retry of retryFaults(bus, db, end, dismiss)) onRetry(retry);
  });
}

async function requireUnreadable(db: Queryable, positions: number[]): Promise<void> {
  const rows = await db
    .select({ position: records.position })
    .from(records)
    .where(and(inArray(records.position, positions), inArray(records.outcome, ["unreadable", "faulted"])));
  const other = positions.find((each) => !rows.some(({ position }) => position === each));
  if (other !== undefined)
    throw new OperatorError(`--dismiss: there is no unreadable record at ${other}, and no faulted one`);
}
