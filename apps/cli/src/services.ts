import type { ApiExtension, Ledger } from "@hookledger/ledger";
import { createRates } from "@hookledger/rates";
import {
  awaitStreams,
  type Bus,
  createOutside,
  type Logger,
  type Service,
  type ServiceContext,
} from "@hookledger/runtime";
import { type Config, endpointNames } from "./config/load-config.ts";
import { type Follower, followBooks, NO_ASSIGNMENT, requireOwnLog, restarting } from "./follow-books.ts";
import type { Lifetime } from "./lifetime.ts";
import { SERVICE_NAMES, type ServiceName } from "./service-names.ts";
import { connectNats, type Stores, withPostgres } from "./stores.ts";

export interface Deployment extends Stores {
  config: Config;
  logger: Logger;
  /** The routes that `hookledger dev` adds to the API. */
  extension?: ApiExtension;
  /** The ledger, on another thread of this process, has checked the file against the nodes. */
  areNodesChecked?: boolean;
  /** About the servers that this process runs. The ledger shows them with its own. */
  alerts?: ServiceContext["alerts"];
}

export interface Started {
  bus: Bus;
  /** Call it once nothing else can refuse the start. Only then does a ledger put the file's settings into the log. */
  begin(): Promise<void>;
}

async function openLedger(context: ServiceContext, { config, env, extension, alerts }: Deployment): Promise<Ledger> {
  const [{ configuredKeys, startLedger }, { createAtProvider }] = await Promise.all([
    import("@hookledger/ledger"),
    import("./create-at-provider.ts"),
  ]);
  const { api: listener, tokens, settings, sources } = config;
  const outside = createOutside();
  const options = {
    listener,
    tokens,
    settings,
    keys: configuredKeys(config.chains),
    booksId: config.books.id,
    currency: config.books.currency,
    alerts: { ...config.alerts, services: neededServices(config), endpoints: endpointNames(config) },
    endpoints: endpointNames(config),
    stores: config.checkout?.stores ?? [],
    exports: config.exports,
    createAtProvider: createAtProvider(sources, outside.call),
    rates: createRates(config.rates, outside.call),
    checkoutUrl: config.checkout?.public_url,
    sweepLimits: new Map(config.chains.map(({ network, sweep }) => [network.id, sweep])),
    extension,
  };
  const ledger = await withPostgres({ config, env }, (database) =>
    startLedger({ ...context, alerts }, { ...options, database }),
  );
  return { ...ledger, stop: () => ledger.stop().then(outside.close) };
}

/** It shows what the ledger tells it of each invoice, and so has no use for the books' settings. */
async function openCheckout(context: ServiceContext, config: Config): Promise<Service> {
  if (!config.checkout) return { stop: async () => {} };
  await requireOwnLog(context.bus, config);
  const { startCheckout } = await import("@hookledger/checkout");
  return startCheckout(context, config.checkout);
}

const FOLLOWERS: Record<
  Exclude<ServiceName, "ledger" | "checkout">,
  (context: ServiceContext, config: Config) => Promise<Follower>
> = {
  async confirmation(context) {
    const { startConfirmation } = await import("@hookledger/confirmation");
    return restarting((assignment) => startConfirmation(context, assignment));
  },
  async reconciler(context, { reconciler, ingress }) {
    const { startReconciler } = await import("@hookledger/reconciler");
    const options = { intervalMs: reconciler.interval, publicUrl: ingress.public_url };
    return restarting((assignment) => startReconciler(context, { ...assignment, ...options }));
  },
  async notifier(context, config) {
    const { startNotifier } = await import("@hookledger/notifier");
    const endpoints = Object.entries(config.endpoints).map(([name, endpoint]) => ({ name, ...endpoint }));
    const notifier = await startNotifier(context, {
      endpoints,
      stores: config.checkout?.stores ?? [],
      maxLagMs: config.alerts.lastingMs,
    });
    // It needs no settings, and must deliver while no ledger runs. But another shop's events are not its to take.
    return { ...notifier, assign: (assignment) => assignment === NO_ASSIGNMENT && notifier.stop() };
  },
  async ingress(context, { ingress: listener, sources, nats }) {
    const { startIngress } = await import("@hookledger/ingress");
    const ingress = await startIngress(context, { listener, sources, isLogSynced: nats.synced });
    return { ...ingress, assign: (assignment) => ingress.setSources(assignment.sources) };
  },
};

/** The services, beside the ledger, that have work under this configuration. */
function neededServices(config: Config): ServiceName[] {
  const { sources, chains, checkout } = config;
  const needed: Partial<Record<ServiceName, boolean>> = {
    ingress: sources.length > 0,
    confirmation: chains.some(({ rpc }) => rpc.length > 0),
    reconciler: sources.some(({ api }) => api),
    notifier: endpointNames(config).length > 0,
    checkout: Boolean(checkout),
  };
  return SERVICE_NAMES.filter((name) => needed[name]);
}

/** Starts the named services in this process, on one connection to NATS. */
export async function startServices(
  names: readonly ServiceName[],
  deployment: Deployment,
  lifetime: Lifetime,
): Promise<Started> {
  const { config, logger } = deployment;
  const isLedger = names.includes("ledger");
  const bus = await connectNats(deployment, logger);
  lifetime.keep({ stop: bus.close });
  const checksNodes = !deployment.areNodesChecked && (isLedger || names.includes("confirmation"));
  const unconfirmed = checksNodes
    ? await (await import("./check-nodes.ts")).checkNodesAtStart(config.chains, isLedger, logger)
    : [];
  await awaitStreams({ bus, logger }, lifetime.signal);

  async function run<Running extends Service & { url?: string }>(
    name: ServiceName,
    start: (context: ServiceContext) => Promise<Running>,
  ): Promise<Running> {
    const context = { bus, logger: logger.child({ service: name }) };
    const service = lifetime.keep(await start(context));
    if (service.url) context.logger.info({ url: service.url }, "listening");
    return service;
  }

  const ledger = isLedger ? await run("ledger", (context) => openLedger(context, deployment)) : null;
  for (const name of SERVICE_NAMES) {
    if (name === "ledger" || !names.includes(name)) continue;
    if (name === "checkout") await run(name, (context) => openCheckout(context, config));
    else await run(name, (context) => followBooks(context, name, config, (own) => FOLLOWERS[name](own, config)));
  }
  return { bus, begin: async () => ledger?.begin(unconfirmed) };
}
