import { RULES_VERSION } from "@hookledger/domain";
import type { ExportsConfig } from "@hookledger/exports";
import {
  answerQueries,
  type Listener,
  listen,
  reportHealth,
  type Service,
  type ServiceContext,
  sendLedgerHeartbeat,
  settingsDiffer,
  watchHealth,
} from "@hookledger/runtime";
import type { Alert, Rates, Settings, Store, TokenRef } from "@hookledger/schemas";
import { tailRestorer } from "./admin/restore-tail.ts";
import { type AlertSettings, startMonitor } from "./alerts/monitor.ts";
import type { Token } from "./api/authorize.ts";
import type { ApiContext, ApiExtension, CreateAtProvider } from "./api/context.ts";
import { createRowReader } from "./api/row-reader.ts";
import { buildApi } from "./api/server.ts";
import { payerQueries } from "./checkout/payer-queries.ts";
import { startPricing } from "./checkout/price-payments.ts";
import { storeQueries } from "./checkout/store-queries.ts";
import { admitLedger } from "./fold/identity.ts";
import { startWriter, type Writer } from "./fold/writer.ts";
import { followProgress } from "./progress.ts";
import { queryHandlers } from "./queries/handlers.ts";
import type { ConfiguredKey } from "./stock/derive.ts";
import { startStock } from "./stock/stock.ts";
import { BY_INDEX, type DatabaseOptions, openDatabase, preparing } from "./store/database.ts";
import { migrate, withConnectRetries } from "./store/migrate.ts";
import { startFindingRates } from "./values/find-rates.ts";

const READ_OPTIONS = {
  connections: 8,
  parameters: {
    ...BY_INDEX,
    // This is below the deadline, so Postgres cancels a slow read before the deadline drops the whole pool.
    statement_timeout: 6000,
    // A prepared read is still planned for its values, which decide whether a partial index applies.
    plan_cache_mode: "force_custom_plan",
  },
  deadline: { ms: 8000 },
};
/** The start waits this long for the books to hold its settings, but not for a whole rebuild. */
const START_WAIT_MS = 2000;

export interface LedgerOptions {
  database: DatabaseOptions;
  listener: Listener;
  tokens: Token[];
  settings: Settings;
  keys: ConfiguredKey[];
  sweepLimits: ApiContext["sweepLimits"];
  booksId?: string | undefined;
  /** The currency in which entries are valued. */
  currency?: string | undefined;
  alerts: AlertSettings;
  endpoints: string[];
  exports: ExportsConfig;
  createAtProvider: CreateAtProvider;
  rates: Rates;
  /** Where payers reach the checkout listener, if there is one. */
  checkoutUrl?: string | undefined;
  stores: Store[];
  extension?: ApiExtension | undefined;
}

export interface Ledger extends Service {
  url: string;
  /**
   * Starts the writer and the query handlers, and appends the settings. Call it only after every other start-up check
   * has passed, since the log is untouched until then. `unconfirmed` are the tokens whose decimals no node has
   * confirmed.
   */
  begin(unconfirmed: TokenRef[]): Promise<void>;
}

/** Every instance serves the API and answers the other services. One at a time also writes the books. */
export async function startLedger(context: ServiceContext, options: LedgerOptions): Promise<Ledger> {
  const database = openDatabase(options.database, READ_OPTIONS);
  // Most parts repeat a few statements. The API builds its lists from each request, so it gets `database.db` instead.
  const db = preparing(database.client);
  const { tokens, settings, keys, endpoints, createAtProvider, rates, checkoutUrl, extension } = options;
  const sequences = Object.fromEntries(
    keys.flatMap(({ wallet, networks }) => networks.map(({ id }) => [id, wallet.sequence])),
  );
  const parts: Service[] = [];
  async function stop(): Promise<void> {
    for (const part of parts.toReversed()) await part.stop();
    await database.close();
  }

  try {
    const migrating = openDatabase(options.database);
    await withConnectRetries(context.logger, () => migrate(migrating)).finally(migrating.close);
    const identify = await admitLedger(context.bus, db, options.booksId);
    let writer: Writer | undefined;
    const progress = followProgress(context, db);
    const health = watchHealth(context);
    const rateFinder = startFindingRates(
      { ...context, db, progress },
      { rates, isWriting: () => writer?.isWriting() ?? false, lastingMs: options.alerts.lastingMs },
    );
    const ownAlerts = (): Alert[] => {
      const detail = writer?.stoppedBecause();
      const inForce = progress.settings();
      const otherKeys = settings.networks
        .filter(({ id }) => sequences[id] !== inForce.sequences[id])
        .map(({ chain }) => `chains.${chain}.xpub`);
      if ((options.currency ?? null) !== inForce.currency) otherKeys.push("books.currency");
      const differences = progress.isCaughtUp() ? settingsDiffer("ledger", settings, inForce.current, otherKeys) : [];
      const stopped: Alert[] = detail ? [{ name: "ledger_stopped", subject: null, detail }] : [];
      return [...stopped, ...differences, ...rates.alerts(), ...rateFinder.alerts()];
    };
    const monitor = startMonitor({ ...context, db, progress, reports: health.reports, ownAlerts }, options.alerts);
    const stock = startStock({ ...context, db, progress }, keys);
    parts.push(
      progress,
      stock,
      rateFinder,
      health,
      monitor,
      sendLedgerHeartbeat(context),
      reportHealth(context, "ledger", () => ({ alerts: ownAlerts(), rateSources: rates.sources() })),
    );

    const apiContext: ApiContext = {
      ...{ ...context, progress, reports: health.reports, monitor, stock, rates },
      db: database.db,
      rows: createRowReader(db),
      ...{ endpoints, createAtProvider, extension, tokenNames: tokens.map(({ name }) => name) },
      sweepLimits: options.sweepLimits,
      exports: options.exports,
    };
    const api = await buildApi(apiContext, tokens);
    parts.push({ stop: () => api.close() });
    const url = await listen(api, options.listener, "api");

    async function begin(unconfirmed: TokenRef[]): Promise<void> {
      const restoreTail = tailRestorer({ ...context, database: options.database, onProgress: () => {} }, database.db);
      writer = startWriter(context, options.database, { reads: db, identify, restoreTail });
      const stopAnswering = answerQueries(context.bus, {
        ...queryHandlers(db, progress),
        ...payerQueries(apiContext),
        ...storeQueries(apiContext, options.stores),
      });
      parts.push(startPricing({ ...context, db, progress }, rates));
      // These stop last, since calls that are under way need them.
      parts.unshift(writer, { stop: async () => stopAnswering() });
      progress.announce({
        type: "settings.changed",
        settings,
        rules: RULES_VERSION,
        unconfirmed,
        sequences,
        checkoutUrl,
        currency: options.currency,
      });
      await progress.untilCaughtUp(START_WAIT_MS);
    }
    return { url, begin, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
