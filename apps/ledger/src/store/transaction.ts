import type { PgTransactionConfig } from "drizzle-orm/pg-core";
import postgres from "postgres";
import type { Queryable } from "./database.ts";

/**
 * A transaction that may lose its connection. The driver would send its rollback to the closed socket, and the error
 * of that, which nothing can catch, ends the process. So the action is left unsettled: the driver rejects anyway.
 */
export function inTransaction<Result>(
  db: Queryable,
  action: (tx: Queryable) => Promise<Result>,
  config?: PgTransactionConfig,
): Promise<Result> {
  return db.transaction(
    (tx) =>
      action(tx).catch((error) => (isConnectionLost(error) ? new Promise<never>(() => {}) : Promise.reject(error))),
    config,
  );
}

/** All reads of such a transaction see the books as they stood at its first. */
export const SNAPSHOT = { isolationLevel: "repeatable read", accessMode: "read only" } as const;

/** The action must use no other connection, or the loss of that one would leave it waiting for ever. */
export function isConnectionLost(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error.cause) return isConnectionLost(error.cause);
  if (error instanceof postgres.PostgresError) return error.severity !== "ERROR";
  return (
    "syscall" in error || ("code" in error && ["CONNECTION_CLOSED", "CONNECT_TIMEOUT"].includes(String(error.code)))
  );
}
