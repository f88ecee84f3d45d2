import { once } from "node:events";
import { createServer } from "node:http";
import { type Bus, type Listener, listen, renderMetrics, type Service } from "@hookledger/runtime";

/** Serves `/metrics` and `/healthz` for a process, whichever services it runs. */
export async function serveMetrics(bus: Bus, listener: Listener): Promise<Service> {
  const server = createServer(async ({ url }, response) => {
    if (url === "/metrics") {
      const { type, text } = await renderMetrics();
      response.writeHead(200, { "content-type": type }).end(text);
    } else {
      response.writeHead(url !== "/healthz" ? 404 : bus.isConnected() ? 200 : 503).end();
    }
  });
  await listen({ listen: (where) => once(server.listen(where), "listening").then(() => "") }, listener, "metrics");
  return { stop: async () => server.close().closeAllConnections() };
}
