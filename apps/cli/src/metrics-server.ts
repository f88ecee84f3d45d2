import { once } from "node:events";
import { createServer } from "node:http";
import {
  type Bus,
  flagGauge,
  type Listener,
  listen,
  renderMetrics,
  type Service,
  watchLedger,
} from "@hookledger/runtime";

/** Serves `/metrics`, `/healthz` and `/readyz` for a process, whichever services it runs. */
export async function serveMetrics(bus: Bus, listener: Listener): Promise<Service> {
  const ledger = watchLedger(bus);
  flagGauge("nats_up", "1 while NATS answers this process.", bus.isConnected);
  flagGauge("ledger_up", "1 while this process hears the heartbeat of a ledger.", ledger.isAlive);
  const probes = new Map([
    ["/healthz", bus.isConnected],
    ["/readyz", () => bus.isConnected() && ledger.isAlive()],
  ]);
  const server = createServer(async ({ url = "" }, response) => {
    if (url === "/metrics") {
      const { type, text } = await renderMetrics();
      response.writeHead(200, { "content-type": type }).end(text);
    } else {
      const passes = probes.get(url);
      response.writeHead(!passes ? 404 : passes() ? 200 : 503).end();
    }
  });
  await listen({ listen: (where) => once(server.listen(where), "listening").then(() => "") }, listener, "metrics");
  return {
    async stop() {
      ledger.stop();
      server.close().closeAllConnections();
    },
  };
}
