import {
  awaitStreams,
  type Bus,
  createOutside,
  type Logger,
  type Service,
  type ServiceContext,
} from "@hookledger/runtime";
import type { PayInSandbox } from "@hookledger/schemas";
import type { Config } from "./config/load-config.ts";
import type { Lifetime } from "./lifetime.ts";
import { SERVICE_NAMES, type ServiceName } from "./service-names.ts";
import { connectNats, type Stores, withPostgres } from "./stores.ts";

export interface Deployment extends Stores {
  config: Config;
  logger: Logger;
  payInSandbox?: PayInSandbox;
}

const STARTERS: Record<
  ServiceName,
  (context: ServiceContext, deployment: Deployment) => Promise<Service & { url?: string }>
> = {
  async ledger(context, { config, env, payInSandbox }) {
    const [{ startLedger }, { createAtProvider }] = await Promise.all([
      import("@hookledger/ledger"),
      import("./create-at-provider.ts"),
    ]);
    const { api: listener, tokens, settings, sources } = config;
    const alerts = { ...config.alerts, services: neededServices(config) };
    const outside = createOutside();
    const options = {
      listener,
      tokens,
      settings,
      alerts,
      endpoints: Object.keys(config.endpoints),
      createAtProvider: createAtProvider(sources, outside.call),
      payInSandbox,
    };
    const ledger = await withPostgres({ config, env }, (database) => startLedger(context, { ...options, database }));
    return { url: ledger.url, stop: () => ledger.stop().then(outside.close) };
  },
  async confirmation(context, { config }) {
    const { startConfirmation } = await import("@hookledger/confirmation");
    return startConfirmation(context, { chains: config.chains });
  },
  async reconciler(context, { config }) {
    const { startReconciler } = await import("@hookledger/reconciler");
    const { sources, chains, reconciler, ingress } = config;
    return startReconciler(context, {
      sources,
      chains,
      intervalMs: reconciler.interval,
      publicUrl: ingress.public_url,
    });
  },
  async notifier(context, { config }) {
    const { startNotifier } = await import("@hookledger/notifier");
    return startNotifier(context, {
      endpoints: Object.entries(config.endpoints).map(([name, endpoint]) => ({ name, ...endpoint })),
    });
  },
  async ingress(context, { config }) {
    const { startIngress } = await import("@hookledger/ingress");
    return startIngress(context, { listener: config.ingress, sources: config.sources });
  },
};

/** The services, beside the ledger, that have work under this configuration. */
function neededServices({ sources, chains, endpoints }: Config): ServiceName[] {
  const needed: Partial<Record<ServiceName, boolean>> = {
    ingress: sources.length > 0,
    confirmation: chains.some(({ rpc }) => rpc.length > 0),
    reconciler: sources.some(({ api }) => api) || chains.some(({ rpc, scan }) => rpc.length > 0 && scan),
    notifier: Object.keys(endpoints).length > 0,
  };
  return SERVICE_NAMES.filter((name) => needed[name]);
}

/** Starts the named services in this process, on one connection to NATS. */
export async function startServices(
  names: readonly ServiceName[],
  deployment: Deployment,
  lifetime: Lifetime,
): Promise<Bus> {
  const { logger } = deployment;
  const bus = await connectNats(deployment, logger);
  lifetime.keep({ stop: bus.close });
  await awaitStreams({ bus, logger }, lifetime.signal);
  for (const name of SERVICE_NAMES.filter((each) => names.includes(each))) {
    const context = { bus, logger: logger.child({ service: name }) };
    const { url } = lifetime.keep(await STARTERS[name](context, deployment));
    if (url) context.logger.info({ url }, "listening");
  }
  return bus;
}
