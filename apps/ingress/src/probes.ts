import type { Bus } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import type { FastifyInstance } from "fastify";
import { sendProblem } from "./problem.ts";

/** `/healthz` says that the process runs, and `/readyz` that the log answers. */
export function serveProbes(server: FastifyInstance, bus: Bus): void {
  // Anyone may call this port, so all who ask at one time share one question to NATS.
  let asking: Promise<boolean> | null = null;

  async function askLog(): Promise<boolean> {
    try {
      await bus.admin.streams.info(LOG_STREAM);
      return true;
    } catch {
      return false;
    } finally {
      asking = null;
    }
  }

  server.get("/healthz", async () => ({ status: "ok" }));
  server.get("/readyz", async (_request, reply) => {
    if (bus.isConnected()) asking ??= askLog();
    return (await asking) ? { status: "ready" } : sendProblem(reply, 503, "the log does not answer");
  });
}
