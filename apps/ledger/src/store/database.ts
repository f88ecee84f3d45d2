import { OperatorError, type TlsPems, tlsTo } from "@hookledger/runtime";
import { drizzle, type PostgresJsDatabase } from "drizzle-orm/postgres-js";
import postgres from "postgres";

export const LIVE_SCHEMA = "hookledger";
/** Every query of a running ledger has an index. While a table grows fast, its statistics would have Postgres scan it. */
export const BY_INDEX = { enable_seqscan: "off", jit: "off" };
const CLOSE_TIMEOUT_SECONDS = 2;

export interface DatabaseOptions {
  url: string;
  tls?: TlsPems;
}

export type Queryable = PostgresJsDatabase;

export interface Database {
  db: Queryable;
  /** The driver itself, for a statement that Drizzle would build anew each time. */
  client: postgres.Sql;
  schema: string;
  close(): Promise<void>;
}

/** Connects lazily, and again by itself after any outage. */
export function openDatabase(
  { url, tls }: DatabaseOptions,
  { schema = LIVE_SCHEMA, connections = 1, prepare = false, parameters = {} } = {},
): Database {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new OperatorError("DATABASE_URL must look like postgres://user:password@host:5432/database");
  }
  const client = connect(url, {
    max: connections,
    // A connection that holds the writer's lock must not be renewed behind its back.
    max_lifetime: null,
    connect_timeout: 5,
    backoff: () => 0.1,
    onnotice: () => {},
    // This overrides any `sslmode` in the URL, and always verifies the server.
    ...(tls && { ssl: tlsTo(URL.parse(url)?.hostname ?? "", tls) }),
    connection: {
      application_name: "hookledger",
      search_path: schema,
      TimeZone: "UTC",
      DateStyle: "ISO",
      ...parameters,
    },
  });
  return {
    db: drizzle(prepare ? preparing(client) : client, { casing: "snake_case" }),
    client,
    schema,
    close: () => client.end({ timeout: CLOSE_TIMEOUT_SECONDS }),
  };
}

function connect(url: string, options: postgres.Options<Record<string, never>>): postgres.Sql {
  try {
    return postgres(url, options);
  } catch {
    // The driver's own error holds the URL, and so the password.
    throw new OperatorError("DATABASE_URL is not a valid URL: percent-encode any special character in its password");
  }
}

/** Drizzle prepares nothing, so each query costs a plan and two round trips. This suits a few shapes that never change. */
function preparing(client: postgres.Sql): postgres.Sql {
  const unsafe = (text: string, values: never[]): unknown => client.unsafe(text, values, { prepare: true });
  return Object.assign(Object.create(client), { unsafe });
}
