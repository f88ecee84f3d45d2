import { deniedSubject, describeError, OperatorError, streamState } from "@hookledger/runtime";
import { LOG_STREAM, LOG_SUBJECTS } from "@hookledger/schemas";
import type { Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { type Admin, alone } from "./admin.ts";
import { restoreLog, sharedPrefix } from "./restore-log.ts";

/**
 * Lets a running ledger give back to `LOG` what a power cut took from its end. Any other loss waits for an operator,
 * since a log that does not begin as the books do may be another deployment's.
 */
export function tailRestorer(admin: Admin, db: Queryable): () => Promise<boolean> {
  const { bus, logger } = admin;
  // Each attempt closes the log to appends for a moment, so one that was refused is not repeated for the same books.
  let refusedAt: string | null = null;

  return async () => {
    const { recordId } = await readCheckpoint(db);
    if (refusedAt === recordId) return false;
    const { config } = await bus.admin.streams.info(LOG_STREAM);
    const wasCutOff = !LOG_SUBJECTS.every((subject) => config.subjects?.includes(subject));
    if (!wasCutOff && (await sharedPrefix(bus, db, await streamState(bus, LOG_STREAM), 1)) === 0) return false;
    try {
      const { written, newcomers } = await alone(admin, () => restoreLog(admin, db, {}));
      logger.warn(
        { written, newcomers },
        `${LOG_STREAM} had lost its newest records, and they are restored from Postgres`,
      );
      return true;
    } catch (error) {
      if (!(error instanceof OperatorError) && deniedSubject(error) === undefined) throw error;
      logger.warn({ error: describeError(error) }, `this ledger can't restore ${LOG_STREAM} by itself`);
      refusedAt = recordId;
      return false;
    }
  };
}
