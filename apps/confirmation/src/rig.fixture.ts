import { parseAddress } from "@hookledger/chains/address";
import { chainsConfig } from "@hookledger/chains/config";
import { connectBus, createLogger, ensureStreams, watchHealth } from "@hookledger/runtime";
import { testNats } from "@hookledger/sandbox/testing";
import { expect, onTestFinished } from "vitest";
import { standInForLedger } from "./ledger.fixture.ts";
import { startProxy } from "./proxy.fixture.ts";
import { startConfirmation } from "./start-confirmation.ts";

export function untilTestEnds(service) {
  onTestFinished(() => service.stop());
  return service;
}

/** NATS, a chain behind a proxy for each node, and the ledger's lists. `start` starts the service on them. */
export async function setUp(family, { nodes = 1, chainOptions, ...entry } = {}) {
  const nats = untilTestEnds(await testNats());
  const sandbox = untilTestEnds(await family.startChain(chainOptions));
  const proxies = await Promise.all(Array.from({ length: nodes }, () => startProxy(sandbox.url)));
  const rpc = proxies.map(({ url }) => family.endpoint?.(url) ?? url);
  const [chain] = chainsConfig.parse({
    [family.preset]: { rpc, poll_interval: "40ms", confirmations: 3, ...family.entry, ...entry },
  });

  const logLines = [];
  const logger = createLogger("debug", { write: (line) => logLines.push(line) });
  const bus = await connectBus({ url: nats.url, logger });
  onTestFinished(() => bus.close());
  await ensureStreams(bus);
  const context = { bus, logger };
  const ledger = untilTestEnds(standInForLedger(context, chain.network.id, chain.network.depth));
  const health = untilTestEnds(watchHealth(context));
  const canonical = (address) => parseAddress(chain.network, address);

  async function factAbout(type, key, index = 0) {
    const find = () => ledger.facts(type).filter(({ txid, hash }) => (txid ?? hash) === key)[index];
    await expect.poll(find, { interval: 25, message: `${type} of ${key}` }).toBeDefined();
    return find();
  }

  return {
    context,
    nats,
    sandbox,
    proxies,
    chain,
    ledger,
    logLines,
    canonical,
    factAbout,
    start: async (others = []) => untilTestEnds(await startConfirmation(context, { chains: [...others, chain] })),
    newAddress: () => canonical(sandbox.newAddress()),
    pay: (changes, inclusion) => sandbox.pay({ to: sandbox.newAddress(), amountUnits: 5000n, ...changes }, inclusion),
    read: (txid, index) => factAbout("transaction.read", ledger.want(txid), index),
    alerts: () => health.reports().flatMap(({ alerts }) => alerts),
    heads: () => health.reports().flatMap(({ heads }) => heads),
    /** Shows that something did not happen: the service has had this many more answers from a node to act on. */
    async afterCalls(proxy, count, counts = () => true) {
      const from = proxy.requests.length;
      await expect.poll(() => proxy.requests.slice(from).filter(counts).length).toBeGreaterThanOrEqual(count);
    },
  };
}

export async function started(family, options) {
  const rig = await setUp(family, options);
  await rig.start();
  return rig;
}

export const receivedBy = (to, { reading }) =>
  reading.movements.filter((movement) => movement.to === to).map(({ contract, units }) => [contract, units]);
