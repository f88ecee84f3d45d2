import { deniedSubject, describeError, isClosedForRestore } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import type { Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { type Admin, alone } from "./admin.ts";
import { RestoreRefusal, restoreLog, sharedPrefix } from "./restore-log.ts";

/** An operator whose `restore` was cut off has this long to run it again, before the ledger finishes it. */
const CLOSED_WAIT_MS = 10_000;

/**
 * Lets a running ledger give back to `LOG` what a power cut took from its end. Any other loss waits for an operator,
 * since a log that does not begin as the books do may be another deployment's.
 */
export function tailRestorer(admin: Admin, db: Queryable): () => Promise<boolean> {
  const { bus, logger } = admin;
  // Each attempt closes the log to appends for a moment, so one that was refused is not repeated for the same books.
  let refusedAt: string | null | undefined;
  let closed: { at: string | null; since: number } | null = null;

  return async () => {
    const { recordId } = await readCheckpoint(db);
    if (refusedAt === recordId) return false;
    const info = await bus.admin.streams.info(LOG_STREAM);
    if (isClosedForRestore(info)) {
      if (closed?.at !== recordId) closed = { at: recordId, since: Date.now() };
      if (Date.now() - closed.since < CLOSED_WAIT_MS) return false;
    } else if ((await sharedPrefix(bus, db, info.state, 1)) === 0) return false;
    try {
      const { written, newcomers } = await alone(admin, () => restoreLog(admin, db, {}));
      logger.warn(
        { written, newcomers },
        `${LOG_STREAM} had lost its newest records, and they are restored from Postgres`,
      );
      return true;
    } catch (error) {
      logger.warn({ error: describeError(error) }, `this ledger can't restore ${LOG_STREAM} by itself`);
      if (error instanceof RestoreRefusal || deniedSubject(error) !== undefined) refusedAt = recordId;
      return false;
    }
  };
}
