import { awaitStreams, type Logger, type Service, type ServiceContext } from "@hookledger/runtime";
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
    const { startLedger } = await import("@hookledger/ledger");
    return withPostgres({ config, env }, (database) =>
      startLedger(context, {
        database,
        listener: config.api,
        tokens: config.tokens,
        settings: config.settings,
        payInSandbox,
      }),
    );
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
  async ingress(context, { config }) {
    const { startIngress } = await import("@hookledger/ingress");
    return startIngress(context, { listener: config.ingress, sources: config.sources });
  },
};

/** Starts the named services in this process, on one connection to NATS. */
export async function startServices(
  names: readonly ServiceName[],
  deployment: Deployment,
  lifetime: Lifetime,
): Promise<void> {
  const { logger } = deployment;
  const bus = await connectNats(deployment, logger);
  lifetime.keep({ stop: bus.close });
  await awaitStreams({ bus, logger }, lifetime.signal);
  for (const name of SERVICE_NAMES.filter((each) => names.includes(each))) {
    const context = { bus, logger: logger.child({ service: name }) };
    const { url } = lifetime.keep(await STARTERS[name](context, deployment));
    if (url) context.logger.info({ url }, "listening");
  }
  logger.info({ services: names }, "running");
}
