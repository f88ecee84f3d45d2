import type { Chain } from "@hookledger/chains";
import type { Source } from "@hookledger/providers";
import { reportHealth, type Service, type ServiceContext } from "@hookledger/runtime";
import { startScans } from "./scan/start-scans.ts";
import { startSources } from "./sources/start-sources.ts";

export interface ReconcilerOptions {
  sources: Source[];
  chains: Chain[];
  intervalMs: number;
  /** Where providers reach ingress. Without it, no webhooks are made. */
  publicUrl?: string;
}

export async function startReconciler(context: ServiceContext, options: ReconcilerOptions): Promise<Service> {
  const sources = startSources(context, options);
  const scans = startScans(context, options);
  const health = reportHealth(context, "reconciler", () => ({
    alerts: [...sources.alerts(), ...scans.alerts()],
    checks: sources.checks(),
    scanned: scans.scanned(),
  }));

  return {
    async stop() {
      await Promise.all([health.stop(), sources.stop(), scans.stop()]);
    },
  };
}
