import { createLogger } from "@hookledger/runtime";
import { parseConfig, readConfigFile } from "../config/load-config.ts";
import { secretsOf } from "../config/secrets.ts";
import { runUntilSignalled } from "../lifetime.ts";
import { serveMetrics } from "../metrics-server.ts";
import { SERVICE_NAMES, type ServiceName } from "../service-names.ts";
import { startServices } from "../services.ts";
import { startThread } from "../thread/start-thread.ts";

export async function start(named: ServiceName[], options: { config: string; metricsPort?: number }): Promise<void> {
  const names = named.length > 0 ? named : SERVICE_NAMES;
  const file = await readConfigFile(options.config);
  const config = parseConfig(file, secretsOf(names));
  const logger = createLogger(config.log_level);
  // Beside the ledger, ingress gets a thread, so that no answer waits for a batch and each has a core.
  const apart = names.includes("ledger") && names.includes("ingress") ? "ingress" : null;

  await runUntilSignalled(async (lifetime) => {
    const { bus, begin } = await startServices(
      names.filter((name) => name !== apart),
      { config, env: process.env, logger },
      lifetime,
    );
    if (apart) lifetime.keep(await startThread({ name: apart, file }));
    const port = options.metricsPort ?? config.metrics.port;
    if (port !== undefined) lifetime.keep(await serveMetrics(bus, { host: config.metrics.host, port }));
    await begin();
    logger.info({ services: names }, "running");
  });
}
