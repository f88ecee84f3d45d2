import { type Chain, createNodePool } from "@hookledger/chains";
import type { Source } from "@hookledger/providers";
import { createOutside, type ServiceContext } from "@hookledger/runtime";
import type { Worker } from "../sources/source-work.ts";
import { scanChain } from "./scan-chain.ts";

export interface RunningScans extends Worker {
  /** By network: the last block that has been scanned. */
  scanned(): Record<string, number>;
}

/** Gives each chain loops of its own, so that one which hangs delays no other. */
export function startScans(
  { bus, logger }: ServiceContext,
  options: { chains: Chain[]; sources: Source[] },
): RunningScans {
  const outside = createOutside();
  const scans = options.chains.flatMap((chain) => {
    const { network, rpc, scan } = chain;
    if (!scan || rpc.length === 0) return [];
    const context = { bus, logger: logger.child({ chain: network.chain }) };
    const hasSource = options.sources.some((source) => source.network?.id === network.id);
    return { id: network.id, ...scanChain(context, createNodePool(chain, outside.call), scan, hasSource) };
  });

  return {
    alerts: () => scans.flatMap((scan) => scan.alerts()),
    scanned: () =>
      Object.fromEntries(
        scans.flatMap(({ id, scanned }) => {
          const height = scanned();
          return height === null ? [] : [[id, height]];
        }),
      ),
    async stop() {
      await Promise.all([...scans.map((scan) => scan.stop()), outside.close()]);
    },
  };
}
