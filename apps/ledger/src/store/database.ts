import { OperatorError, type TlsPems, tlsTo } from "@hookledger/runtime";
import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { type Client, type Deadline, withDeadline } from "./deadline.ts";

export const LIVE_SCHEMA = "hookledger";
/**
 * Every query of a running ledger has an index. But while a table grows fast, stale statistics would make Postgres scan
 * it.
 */
export const BY_INDEX = { enable_seqscan: "off" };
/** All reads of such a transaction see the books as they stood at its first. */
export const SNAPSHOT = { isolationLevel: "repeatable read", accessMode: "read only" } as const;
const CLOSE_TIMEOUT_SECONDS = 2;
/** For migrations and admin commands, where one statement may read a whole table. */
const LONG_DEADLINE: Deadline = { ms: 3_600_000 };

export interface DatabaseOptions {
  url: string;
  tls?: TlsPems;
}

export type Queryable = PostgresJsDatabase;

export interface Database {
  db: Queryable;
  /** The driver itself, for a statement that Drizzle would build anew each time. */
  client: Client;
  schema: string;
  close(): Promise<void>;
}

/** Connects lazily, and again by itself after any outage. */
export function openDatabase(
  { url, tls }: DatabaseOptions,
  { schema = LIVE_SCHEMA, connections = 1, prepare = false, parameters = {}, deadline = LONG_DEADLINE } = {},
): Database {
  requireValidUrl(url);
  const options = {
    max: connections,
    // The writer's advisory lock belongs to its connection, so the driver must never recycle one.
    max_lifetime: null,
    connect_timeout: 5,
    backoff: () => 0.1,
    onnotice: () => {},
    // Booleans, bigints and bytes are sent with their types, or Postgres may read them as text.
    infer: true,
    ...sslOf({ url, tls }),
    // These override the URL's query string. Postgres's JIT compiler takes longer than it saves on our queries.
    connection: {
      application_name: "hookledger",
      search_path: schema,
      TimeZone: "UTC",
      DateStyle: "ISO",
      jit: "off",
      ...parameters,
    },
  };
  // Drizzle sets its parsers of dates and JSON on the pool that it is given.
  const client = withDeadline(() => drizzle(postgres(url, options)).$client, deadline);
  return {
    db: prepare ? preparing(client) : withDrizzle(client),
    client,
    schema,
    close: () => client.end({ timeout: CLOSE_TIMEOUT_SECONDS }),
  };
}

/** The driver's option for TLS. It overrides any `sslmode` in the URL, and always verifies the server. */
export function sslOf({ url, tls }: { url: string; tls?: TlsPems | undefined }): { ssl?: object } {
  return tls ? { ssl: tlsTo(URL.parse(url)?.hostname ?? "", tls) } : {};
}

/**
 * The driver accepts any text. It would take a password with a `/` in it for a host, and name that host in its errors.
 */
function requireValidUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new OperatorError("DATABASE_URL must look like postgres://user:password@host:5432/database");
  }
  const withOneHost = URL.parse(url.replace(/,[^/?@]*(?=[/?]|$)/, ""));
  if (!withOneHost || /[/?#].*@/.test(url.slice(url.indexOf("//") + 2))) {
    throw new OperatorError(
      "DATABASE_URL is not a valid URL: percent-encode any special character in its user, password or parameters",
    );
  }
}

/**
 * Prepares every statement that has parameters. Drizzle doesn't, so each would cost a parse and two round trips. Use it
 * only for a small, fixed set of queries, since each one stays in the memory of every connection.
 */
export function preparing(client: Client): Queryable {
  return withDrizzle({ ...client, unsafe: (text, values) => client.unsafe(text, values, { prepare: true }) });
}

function withDrizzle(client: Client): Queryable {
  const forDrizzle = { ...client, options: { parsers: {}, serializers: {} } };
  return drizzle({ client: forDrizzle as unknown as postgres.Sql, casing: "snake_case" });
}
