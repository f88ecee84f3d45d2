import { setTimeout as sleep } from "node:timers/promises";
import { median, percentile, printTable, timed, whole } from "../rig/figures.ts";
import type { Servers } from "../rig/servers.ts";
import { type Asset, EVM, WATCHED_CHAINS, type WatchedChain } from "../rig/watched-chains.ts";
import { until, type WatchedShop, withWatchedShop } from "../rig/watched-shop.ts";

const DAY_MS = 86_400_000;
const RETIRED = 20_000;
const DEPOSITS = 1000;
const MANY_ADDRESSES = 100_000;
/** Of so many payments, one is in the chain's coin and the others are in its token. */
const COIN_SHARE = 5;
/** The warm-up lasts until the first payment's block is final on Ethereum. */
const ROUNDS = { settling: 12, idle: 100, warmUp: 72, busy: 144 };
/** Anvil takes too long over the day of a faster chain. */
const MAX_DOWNTIME_BLOCKS = 30_000;

type Figures = Record<string, string>;

/** What watching a chain costs in calls, and how soon it finds a payment, with no provider and a free node. */
export async function watch(servers: Servers, { only }: { only?: string }): Promise<void> {
  const chosen = Object.entries(WATCHED_CHAINS).flatMap(([name, chain]) => (!only || name === only ? chain : []));
  const columns: Figures[] = [];
  for (const chain of chosen) columns.push(await withWatchedShop(servers, chain, (shop) => measure(shop, chain)));
  const measures = [...new Set(columns.flatMap(Object.keys))];
  if (chosen.length > 0) {
    printTable("Watching a chain", [
      ["Measure", ...chosen.map(({ title }) => title)],
      ...measures.map((name) => [name, ...columns.map((figures) => figures[name] ?? "")]),
    ]);
  }
  if (!only || only === "memory") {
    const figures = await withWatchedShop(servers, EVM, measureMemory);
    printTable(`${whole(MANY_ADDRESSES)} addresses`, [["Measure", "Result"], ...Object.entries(figures)]);
  }
}

async function measure(shop: WatchedShop, chain: WatchedChain): Promise<Figures> {
  const { node } = shop;
  let invoices = 0;
  const openInvoice = (): Promise<void> => shop.openInvoice(assetOf(chain, invoices++));

  await shop.register("treasury", 1);
  await shop.register("retired", RETIRED);
  await shop.startWatcher(chain.speed);
  await untilOpened(shop, chain);
  const idle = await callsPerDay(shop, chain, ROUNDS.idle, null);
  // Its clock has been held back, and would date payments before their invoices.
  await shop.stopWatcher();

  const deposits = await shop.register("deposit", DEPOSITS);
  while (invoices < chain.liveInvoices) await openInvoice();
  await shop.startWatcher(chain.speed);
  await untilOpened(shop, chain);
  await callsPerDay(shop, chain, ROUNDS.warmUp, openInvoice);
  const busy = await callsPerDay(shop, chain, ROUNDS.busy, openInvoice);
  await node.mine(1);
  await shop.checkPayments();
  const mempool = chain.hasMempool ? await sightInMempool(shop, chain, openInvoice) : {};
  await shop.stopWatcher();

  const sight = await sightInRealTime(shop, chain, openInvoice);
  const catchUp = DAY_MS / chain.blockMs > MAX_DOWNTIME_BLOCKS ? {} : await afterDowntime(shop, chain, deposits);
  return {
    "Calls a day": whole(busy),
    "Calls a day, with no live invoice or deposit address": whole(idle),
    ...sight,
    ...mempool,
    ...catchUp,
    "Calls refused for the quota": whole(node.refused()),
  };
}

function assetOf({ coin, token = coin }: WatchedChain, index: number): Asset {
  return index % COIN_SHARE === COIN_SHARE - 1 ? coin : token;
}

/** The first reading of each new address is a cost of the import. On Bitcoin it takes days, within the budget. */
async function untilOpened({ system, eachRound }: WatchedShop, { token }: WatchedChain): Promise<void> {
  const isUnread = async (): Promise<boolean> => {
    const [row] = await system.sql`
      select (select count(*) from addresses) > (select count(*) from holdings where contract is null) as unread`;
    return row?.unread;
  };
  if (token) await eachRound(isUnread);
  await eachRound(async (round) => round < ROUNDS.settling);
}

/**
 * The chain moves on by one real `poll_interval` for each round. With `openInvoice`, payments come at the chain's daily
 * rate, and each invoice that is paid is replaced.
 */
async function callsPerDay(
  { node, eachRound, payInvoice }: WatchedShop,
  { pollMs, blockMs, paymentsPerDay }: WatchedChain,
  rounds: number,
  openInvoice: (() => Promise<void>) | null,
): Promise<number> {
  const firstCall = node.calls();
  const dueIn = (round: number, everyMs: number): number =>
    Math.ceil(((round + 1) * pollMs) / everyMs) - Math.ceil((round * pollMs) / everyMs);
  await eachRound(async (round) => {
    if (round === rounds) return false;
    if (openInvoice && dueIn(round, DAY_MS / paymentsPerDay) > 0) await payInvoice().then(openInvoice);
    if (dueIn(round, blockMs) > 0) await node.mine(dueIn(round, blockMs));
    return true;
  });
  return ((node.calls() - firstCall) * DAY_MS) / (rounds * pollMs);
}

/** It takes minutes, so it is counted in rounds. */
async function sightInMempool(
  shop: WatchedShop,
  { pollMs }: WatchedChain,
  openInvoice: () => Promise<void>,
): Promise<Figures> {
  const waitsMs: number[] = [];
  for (let count = 0; count < 5; count++) {
    const txid = await shop.payInvoice();
    await openInvoice();
    waitsMs.push(pollMs * (await shop.eachRound(async () => !shop.seenAt.has(txid))));
  }
  await shop.node.mine(1);
  return { "From the mempool to first sight": spread(waitsMs) };
}

/** At the default settings. Payments are spread over one `poll_interval`, so that one comes just after a round. */
async function sightInRealTime(
  shop: WatchedShop,
  { pollMs, blockMs }: WatchedChain,
  openInvoice: () => Promise<void>,
): Promise<Figures> {
  const { node, seenAt } = shop;
  // The node must not count the last calls of the sped-up watcher into this one's first second.
  await sleep(1000);
  await shop.startWatcher(1);
  await until("the first round has ended", async () => (await shop.rounds()) > 0);
  const minedAt = new Map<string, number>();
  const gapMs = pollMs / 10;
  for (let count = 0; count < 10; count++) {
    const txid = await shop.payInvoice();
    await node.mine(1);
    minedAt.set(txid, performance.now());
    await Promise.all([sleep(gapMs), openInvoice(), gapMs >= 2 * blockMs && node.mine(Math.floor(gapMs / blockMs))]);
  }
  await shop.checkPayments();
  await shop.stopWatcher();
  return {
    "From a block to first sight": spread([...minedAt].map(([txid, at]) => (seenAt.get(txid) ?? Number.NaN) - at)),
    ...(node.busiestSecond && { "Most calls in a second": whole(node.busiestSecond()) }),
  };
}

/** A day's blocks and payments come while the watcher is down. They go to deposit addresses, in tokens where there are any. */
async function afterDowntime(shop: WatchedShop, chain: WatchedChain, deposits: string[]): Promise<Figures> {
  const { blockMs, paymentsPerDay, coin, token = coin } = chain;
  const blocksBy = (payment: number): number => Math.floor((payment * DAY_MS) / paymentsPerDay / blockMs);
  for (const [index, address] of deposits.slice(0, paymentsPerDay).entries()) {
    await shop.pay(address, token);
    await shop.node.mine(blocksBy(index + 1) - blocksBy(index));
  }
  const firstCall = shop.node.calls();
  await shop.startWatcher(chain.speed);
  await shop.checkPayments();
  return { "Calls to find a day's payments after a day's downtime": whole(shop.node.calls() - firstCall) };
}

/** Each service has a process of its own. The peak covers the first reading of each address, a restart and an audit. */
async function measureMemory(shop: WatchedShop): Promise<Figures> {
  const [ledger] = shop.system.processes;
  await shop.register("deposit", DEPOSITS);
  await shop.register("retired", MANY_ADDRESSES - DEPOSITS);
  ledger?.peakMegabytes();
  const first = await shop.startWatcher(EVM.speed);
  first.peakMegabytes();
  await untilOpened(shop, EVM);
  await shop.stopWatcher();

  const second = await shop.startWatcher(1);
  second.peakMegabytes();
  await until("the first round has ended", async () => (await shop.rounds()) > 0);
  const auditMs = await timed(async () => {
    const audit = await shop.system.client.audits.run({ chain: EVM.preset });
    if (audit.status !== "agrees") throw new Error(`the audit ended as ${JSON.stringify(audit)}`);
  });
  return {
    "Peak memory of confirmation, as it first reads them": `${whole(first.peakMegabytes())} MB`,
    "Peak memory of confirmation, in a restart and an audit": `${whole(second.peakMegabytes())} MB`,
    "Peak memory of ledger": `${whole(ledger?.peakMegabytes() ?? Number.NaN)} MB`,
    "An audit of them all": `${whole(auditMs / 1000)} s`,
  };
}

function spread(waitsMs: number[]): string {
  return `${(median(waitsMs) / 1000).toFixed(1)} s, at most ${(percentile(waitsMs, 1) / 1000).toFixed(1)} s`;
}
