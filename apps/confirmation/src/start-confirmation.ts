import { setTimeout as sleep } from "node:timers/promises";
import { type Chain, checkPool, createNodePool, describeFindings, type NodePool } from "@hookledger/chains";
import { createOutside, OperatorError, reportHealth, type Service, type ServiceContext } from "@hookledger/runtime";
import type { Alert } from "@hookledger/schemas";
import { alertsOf, headOf } from "./chain-health.ts";
import { startFactWriter } from "./fact-writer.ts";
import { followBlocks } from "./follow-blocks.ts";
import { readTransactions } from "./read-transactions.ts";

/** A node that takes longer is inspected all the same before it is used, but the start does not wait for it. */
const START_CHECK_MS = 3000;

export interface ConfirmationOptions {
  chains: Chain[];
}

interface RunningChain extends Service {
  alerts(): Alert[];
}

export async function startConfirmation(context: ServiceContext, { chains }: ConfirmationOptions): Promise<Service> {
  const outside = createOutside();
  const pools = chains.filter(({ rpc }) => rpc.length > 0).map((chain) => createNodePool(chain, outside.call));

  await Promise.race([Promise.all(pools.map(checkPool)), sleep(START_CHECK_MS, null, { ref: false })]);
  const faults = pools.flatMap((pool) => pool.faults());
  if (faults.length > 0) {
    await outside.close();
    throw new OperatorError(describeFindings(faults));
  }
  for (const { key, message } of pools.flatMap((pool) => pool.findings())) context.logger.warn(`${key}: ${message}`);

  const running = pools.map((pool) => runChain(context, pool, () => health.wake()));
  const health = reportHealth(context, "confirmation", () => ({
    alerts: running.flatMap((chain) => chain.alerts()),
    heads: pools.flatMap((pool) => headOf(pool) ?? []),
  }));

  return {
    async stop() {
      // Calls to nodes are cut short once the loops know that they are stopping: a look can always be taken again.
      await Promise.all([health.stop(), ...running.map((chain) => chain.stop()), outside.close()]);
    },
  };
}

function runChain({ bus, logger }: ServiceContext, pool: NodePool, onHeadMoved: () => void): RunningChain {
  const context = { bus, logger: logger.child({ chain: pool.chain.network.chain }) };
  let lastHead: number | undefined;

  const writer = startFactWriter(context);
  const transactions = readTransactions(context, pool, writer);
  const blocks = followBlocks(context, pool, writer, () => {
    const head = headOf(pool)?.head;
    if (head !== lastHead) onHeadMoved();
    lastHead = head;
  });

  return {
    alerts: () => alertsOf(pool, blocks.awaitsFinality(), transactions.unread(), Date.now()),
    async stop() {
      await Promise.all([transactions.stop(), blocks.stop()]);
      await writer.stop();
    },
  };
}
