import type { Source } from "@hookledger/providers";
import { type Listener, listen, reportHealth, type Service, type ServiceContext } from "@hookledger/runtime";
import { LOAD_LIMITS, type LoadLimits } from "./load.ts";
import { trackRefusals } from "./refusals.ts";
import { createServer } from "./server.ts";

/** Time for an append that is under way to end, but not for a client that has stalled. */
const DRAIN_TIMEOUT_MS = 5000;

export interface IngressOptions {
  listener: Listener;
  sources: Source[];
  limits?: Partial<LoadLimits>;
}

/** Serves each source at `POST /hooks/<name>`. The log's stream must exist. */
export async function startIngress(
  context: ServiceContext,
  { listener, sources, limits }: IngressOptions,
): Promise<Service & { url: string }> {
  const refusals = trackRefusals(sources.map(({ name }) => name));
  const server = createServer(context, sources, refusals, { ...LOAD_LIMITS, ...limits });
  const url = await listen(server, listener, "ingress");
  const health = reportHealth(context, "ingress", () => refusals.health(Date.now()));

  return {
    url,
    async stop() {
      const cutOff = setTimeout(() => server.server.closeAllConnections(), DRAIN_TIMEOUT_MS);
      await Promise.all([server.close(), health.stop()]);
      clearTimeout(cutOff);
    },
  };
}
