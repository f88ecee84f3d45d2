import { createLogger } from "@hookledger/runtime";
import { loadConfig } from "../config/load-config.ts";
import { runUntilSignalled } from "../lifetime.ts";
import { SERVICE_NAMES, type ServiceName } from "../service-names.ts";
import { startServices } from "../services.ts";

export async function start(names: ServiceName[], options: { config: string }): Promise<void> {
  const config = await loadConfig(options.config);
  const deployment = { config, env: process.env, logger: createLogger(config.log_level) };
  await runUntilSignalled((lifetime) => startServices(names.length > 0 ? names : SERVICE_NAMES, deployment, lifetime));
}
