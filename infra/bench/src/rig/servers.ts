import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startNats, startPostgres } from "@hookledger/sandbox";
import { type JetStreamManager, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import postgres, { type Sql } from "postgres";

/** One NATS and one Postgres, with their default settings, which every system under test uses in turn. */
export interface Servers {
  dir: string;
  natsVersion: string;
  isNatsSynced: boolean;
  admin: JetStreamManager;
  /** Empties both, and resolves with where they are. */
  reset(): Promise<Stores>;
  /** Restarts Postgres with these settings. */
  configurePostgres(settings: Record<string, string>): Promise<void>;
}

export interface Stores {
  env: { NATS_URL: string; DATABASE_URL: string };
  sql: Sql;
}

export async function withServers(
  natsBinary: string | undefined,
  action: (servers: Servers) => Promise<void>,
): Promise<void> {
  const dir = await mkdtemp(join(tmpdir(), "hookledger-bench-"));
  const [nats, database] = await Promise.all([
    startNats({ dir: join(dir, "nats"), binary: natsBinary }),
    startPostgres({ dir: join(dir, "postgres") }),
  ]);
  const connection = await connect({ servers: nats.url });
  const admin = await jetstreamManager(connection, { timeout: 60_000 });
  const root = postgres(database.url, { max: 1, onnotice: () => {} });
  const env = { NATS_URL: nats.url, DATABASE_URL: new URL("bench", database.url).href };
  let sql: Sql | undefined;

  async function reset(): Promise<Stores> {
    await sql?.end();
    for await (const name of admin.streams.names()) await admin.streams.delete(name);
    for (const statement of ["drop database if exists bench with (force)", "create database bench", "checkpoint"])
      await root.unsafe(statement);
    sql = postgres(env.DATABASE_URL, { max: 1, connection: { search_path: "hookledger,public" } });
    return { env, sql };
  }

  async function configurePostgres(settings: Record<string, string>): Promise<void> {
    for (const [name, value] of Object.entries(settings)) await root.unsafe(`alter system set ${name} = '${value}'`);
    await database.stop();
    await database.start();
  }

  try {
    await action({
      dir,
      natsVersion: connection.info?.version ?? "",
      isNatsSynced: nats.isSynced,
      admin,
      reset,
      configurePostgres,
    });
  } finally {
    await Promise.all([connection.close(), root.end(), sql?.end()]);
    await Promise.all([nats.stop(), database.stop()]);
    await rm(dir, { recursive: true });
  }
}
