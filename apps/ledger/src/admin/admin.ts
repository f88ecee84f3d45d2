import { OperatorError, type ServiceContext } from "@hookledger/runtime";
import { sql } from "drizzle-orm";
import { type Database, type DatabaseOptions, openDatabase } from "../store/database.ts";
import { migratePatiently } from "../store/migrate.ts";

/** What the operator's commands work with. */
export interface Admin extends ServiceContext {
  database: DatabaseOptions;
  /** Told how far a long step has come. */
  onProgress(step: string, done: number, total: number): void;
}

/** Runs an action on the live tables, which are made or migrated first. */
export async function withLiveBooks<Result>(
  { database, logger }: Pick<Admin, "database" | "logger">,
  action: (live: Database) => Promise<Result>,
): Promise<Result> {
  const live = openDatabase(database, { connections: 2 });
  try {
    await migratePatiently(live, logger);
    return await action(live);
  } finally {
    await live.close();
  }
}

/** Runs an action that must not overlap with a replay, a restore or an import. A command that dies lets go. */
export async function alone<Result>({ database }: Admin, action: () => Promise<Result>): Promise<Result> {
  const session = openDatabase(database);
  try {
    const [row] = await session.db.execute<{ held: boolean }>(
      sql`select pg_try_advisory_lock(hashtext('hookledger admin')) as held`,
    );
    if (!row?.held) throw new OperatorError("another replay, restore or import is running on this database");
    return await action();
  } finally {
    await session.close();
  }
}
