import {
  answerQueries,
  type Listener,
  listen,
  reportHealth,
  type Service,
  type ServiceContext,
  sendLedgerHeartbeat,
  watchHealth,
} from "@hookledger/runtime";
import type { Alert, PayInSandbox, Settings } from "@hookledger/schemas";
import { type AlertSettings, startMonitor } from "./alerts/monitor.ts";
import type { Token } from "./api/authorize.ts";
import type { CreateAtProvider } from "./api/context.ts";
import { buildApi } from "./api/server.ts";
import { startWriter } from "./fold/writer.ts";
import { followProgress } from "./progress.ts";
import { queryHandlers } from "./queries/handlers.ts";
import { BY_INDEX, type DatabaseOptions, openDatabase } from "./store/database.ts";
import { migratePatiently } from "./store/migrate.ts";

/** A live Postgres cancels a slow read itself, before the deadline costs every other read its connection. */
const READ_OPTIONS = { connections: 8, parameters: { ...BY_INDEX, statement_timeout: 6000 }, deadline: { ms: 8000 } };
/** Services in the same process start after the ledger. They wait this long for it, but not for a whole rebuild. */
const START_WAIT_MS = 1000;

export interface LedgerOptions {
  database: DatabaseOptions;
  listener: Listener;
  tokens: Token[];
  settings: Settings;
  alerts: AlertSettings;
  endpoints: string[];
  createAtProvider: CreateAtProvider;
  payInSandbox?: PayInSandbox | undefined;
}

/** Every instance serves the API and answers the other services. One at a time also writes the books. */
export async function startLedger(context: ServiceContext, options: LedgerOptions): Promise<Service & { url: string }> {
  const database = openDatabase(options.database, READ_OPTIONS);
  const { db } = database;
  const { tokens, endpoints, createAtProvider, payInSandbox } = options;
  const parts: Service[] = [];
  async function stop(): Promise<void> {
    for (const part of parts.toReversed()) await part.stop();
    await database.close();
  }

  try {
    const migrating = openDatabase(options.database);
    await migratePatiently(migrating, context.logger).finally(migrating.close);
    const writer = startWriter(context, options.database, db);
    const progress = followProgress(context, db, options.settings);
    const health = watchHealth(context);
    const ownAlerts = (): Alert[] => {
      const detail = writer.stoppedBecause();
      return detail === null ? [] : [{ name: "ledger_stopped", subject: null, detail }];
    };
    const monitor = startMonitor({ ...context, db, progress, reports: health.reports, ownAlerts }, options.alerts);
    const stopAnswering = answerQueries(context.bus, queryHandlers(db, progress));
    parts.push(
      writer,
      progress,
      health,
      monitor,
      sendLedgerHeartbeat(context),
      reportHealth(context, "ledger", () => ({ alerts: ownAlerts() })),
      {
        stop: async () => stopAnswering(),
      },
    );

    const api = await buildApi(
      { ...context, db, progress, reports: health.reports, monitor, endpoints, createAtProvider, payInSandbox },
      tokens,
    );
    parts.push({ stop: () => api.close() });
    const url = await listen(api, options.listener, "api");
    await progress.untilCaughtUp(START_WAIT_MS);
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
