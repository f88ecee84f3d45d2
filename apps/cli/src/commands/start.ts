import { createLogger } from "@hookledger/runtime";
import { loadConfig } from "../config/load-config.ts";
import { runUntilSignalled } from "../lifetime.ts";
import { serveMetrics } from "../metrics-server.ts";
import { SERVICE_NAMES, type ServiceName } from "../service-names.ts";
import { startServices } from "../services.ts";

export async function start(names: ServiceName[], options: { config: string; metricsPort?: number }): Promise<void> {
  const config = await loadConfig(options.config);
  const deployment = { config, env: process.env, logger: createLogger(config.log_level) };
  await runUntilSignalled(async (lifetime) => {
    const bus = await startServices(names.length > 0 ? names : SERVICE_NAMES, deployment, lifetime);
    const port = options.metricsPort ?? config.metrics.port;
    if (port !== undefined) lifetime.keep(await serveMetrics(bus, { host: config.metrics.host, port }));
  });
}
