import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { describeError, type Logger, OperatorError } from "@hookledger/runtime";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Database, Queryable } from "./database.ts";

const FIRST_CONNECT_ATTEMPTS = 20;
/** Errors from a Postgres that is starting or restarting. Others, such as a wrong password, are not retried. */
const TRANSIENT_ERRORS =
  /ECONNREFUSED|ECONNRESET|EPIPE|EAI_AGAIN|CONNECTION_CLOSED|terminating connection|the database system is/;
/** Postgres's code for dropping a column that a view still reads. */
const DEPENDENT_OBJECTS = "2BP01";

const migrationsFolder = fileURLToPath(new URL("./migrations", import.meta.url));

/**
 * Brings a schema up to date in one transaction. Drizzle's own migrator takes no lock, so two ledgers that start
 * together would collide, and it would run old code on a newer schema.
 */
export async function migrate({ db, schema }: Database): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder });
  await db.transaction(async (tx) => {
    // A ledger that freezes in here must not keep the others from starting.
    await tx.execute(sql`set local idle_in_transaction_session_timeout = '5s'`);
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('hookledger migrations'))`);
    const [found] = await tx.execute(sql`select from pg_namespace where nspname = ${schema}`);
    if (!found) await tx.execute(sql`create schema ${sql.identifier(schema)}`);
    await tx.execute(sql`create table if not exists migrations (hash text primary key)`);
    const applied = await countMigrations(tx);
    // An older ledger may still be writing. Every commit updates the checkpoint first, so this lock keeps a commit from
    // deadlocking with a migration, or from adding rows after a migration has copied them.
    if (applied > 0 && applied < migrations.length) await tx.execute(sql`lock table checkpoint in exclusive mode`);
    for (const migration of migrations.slice(applied)) {
      await tx.execute(sql.raw(migration.sql.join("\n"))).catch(explainDependentView);
      await tx.execute(sql`insert into migrations values (${migration.hash})`);
    }
  });
}

function explainDependentView(error: Error): never {
  const { code, detail } = (error.cause ?? {}) as { code?: string; detail?: string };
  if (code !== DEPENDENT_OBJECTS) throw error;
  throw new OperatorError(
    `the database can't be migrated, since ${detail?.replaceAll("\n", ", and ")}: drop that, and make it again after the start`,
  );
}

/** How many migrations the schema has had, which is 0 if it does not exist. It only reads. */
export async function countMigrations(db: Queryable): Promise<number> {
  const [table] = await db.execute(sql`select from pg_class where oid = to_regclass('migrations')`);
  const applied = table ? (await db.execute(sql`select hash from migrations`)).length : 0;
  if (applied > readMigrationFiles({ migrationsFolder }).length)
    throw new OperatorError("a later version of Hookledger has used this database: upgrade");
  return applied;
}

/** Retries the first use of Postgres, which may be starting at the same time as this process. */
export async function withConnectRetries<Result>(logger: Logger, use: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await use();
    } catch (error) {
      if (error instanceof OperatorError) throw error;
      if (!TRANSIENT_ERRORS.test(describeError(error)) || attempt === FIRST_CONNECT_ATTEMPTS) {
        throw new OperatorError(`can't use Postgres (${describeError(error)}): check DATABASE_URL`);
      }
      if (attempt === 1) logger.warn({ error: describeError(error) }, "waiting for Postgres");
      await sleep(500);
    }
  }
}
