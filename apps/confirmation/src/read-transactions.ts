import { createAdaptiveLimit, type Lookup, lookUp, type NodePool } from "@hookledger/chains";
import { askLedger, counter, describeError, type Service, type ServiceContext } from "@hookledger/runtime";
import type { OpenTransaction } from "@hookledger/schemas";
import type { FactWriter } from "./fact-writer.ts";
import { fitReading } from "./fit-reading.ts";
import { FULL_INTERVAL_MS, followOpenWork } from "./open-work.ts";
import { advanceTracking, startTracking, type Tracking } from "./tracking.ts";

/** The most lookups that may be fetching their transaction at once. */
const MAX_CONCURRENT_LOOKUPS = 256;
/** The most lookups in all, including those that wait for their block to be checked. Those share one round of calls. */
const MAX_OPEN_LOOKUPS = 4096;
const PAUSE_MS = 250;

const lookupCount = counter("transaction_looks_total", "Times that nodes were asked for a transaction.", [
  "chain",
  "outcome",
]);

interface Entry {
  tracking: Tracking;
  timer?: NodeJS.Timeout;
  /** Set once it is reported. It is remembered a while, since the ledger lists it until the fold has caught up. */
  endedAt?: number;
  /** Set while every lookup fails. */
  failure?: Unread;
  isRunning?: boolean;
  /** Each is called when a lookup that began after it was added has ended, or when no lookup can be started. */
  waiters: (() => void)[];
}

/** A transaction that no node has answered for. */
export interface Unread {
  txid: string;
  since: number;
  error: string;
}

export interface TransactionReader extends Service {
  /** The transactions that no node has answered for, except those given up on, which are seldom tried again. */
  unread(): Unread[];
  /** Some transaction waits in the mempool for the next block. */
  hasUnmined(): boolean;
  /**
   * Starts a lookup now for each transaction that the ledger wants and that is not reported yet. Resolves when those
   * have ended and their facts are written, or at once if no node can be asked.
   */
  readAnnounced(): Promise<void>;
}

/** Looks up each transaction that the ledger wants read, again and again until it is found in a block. */
export function readTransactions(
  context: ServiceContext,
  pool: NodePool,
  writer: FactWriter,
  blocksReadUntil: () => number,
): TransactionReader {
  const { bus, logger } = context;
  const { network } = pool.chain;
  const entries = new Map<string, Entry>();
  const due = new Set<Entry>();
  /** Those that were given up on wait behind all others. */
  const dueLast = new Set<Entry>();
  const concurrency = createAdaptiveLimit(MAX_CONCURRENT_LOOKUPS);
  const asking = new Set<Entry>();
  let running = 0;
  let pause: NodeJS.Timeout | undefined;
  let lastError: string | null = null;

  function enqueue(entry: Entry): void {
    clearTimeout(entry.timer);
    (entry.tracking.row.state === "missing" ? dueLast : due).add(entry);
    pump();
  }

  function forget(txid: string): void {
    const entry = entries.get(txid);
    if (!entry) return;
    clearTimeout(entry.timer);
    due.delete(entry);
    dueLast.delete(entry);
    entries.delete(txid);
    release(entry.waiters);
  }

  function pump(): void {
    for (const queue of [due, dueLast]) {
      for (const entry of queue) {
        if (pause || asking.size >= concurrency.limit() || running >= MAX_OPEN_LOOKUPS) return;
        if (pool.backoffMs() > 0 || writer.isFull() || pool.faults().length > 0) {
          pause = setTimeout(resume, PAUSE_MS);
          for (const { waiters } of due) release(waiters);
          return;
        }
        queue.delete(entry);
        void runLookup(entry);
      }
    }
  }

  function resume(): void {
    pause = undefined;
    pump();
  }

  /** A node with no index can't call the transaction absent until it has searched back to this time. */
  function searchStart({ inputs, wantedAt, isOnlyClaimed }: OpenTransaction): number {
    // Its inputs are known because it was seen in the mempool.
    if (inputs.length > 0) return wantedAt;
    // The watcher may have passed its block before it knew the address, so having read that far proves nothing.
    return isOnlyClaimed ? 0 : Math.min(wantedAt, blocksReadUntil());
  }

  async function runLookup(entry: Entry): Promise<void> {
    const { row, partialSince } = entry.tracking;
    const { txid, inputs } = row;
    const query = { txid, inputs, since: searchStart(row), acceptIncomplete: partialSince === null };
    const waiters = entry.waiters.splice(0);
    entry.isRunning = true;
    running++;
    asking.add(entry);
    const lookup = await lookUp(pool, query, (read, reading) => {
      if (asking.delete(entry)) pump();
      return fitReading(bus, network, read, reading);
    }).catch((error): Lookup => ({ kind: "failed", error: describeError(error) }));
    entry.isRunning = false;
    running--;
    asking.delete(entry);
    lookupCount.inc({ chain: network.chain, outcome: lookup.kind });
    if (lookup.kind === "failed") concurrency.failed();
    else concurrency.succeeded();
    if (entries.get(txid) === entry) conclude(entry, lookup);
    release(waiters);
    pump();
  }

  function conclude(entry: Entry, lookup: Lookup): void {
    const { txid } = entry.tracking.row;
    // This lookup may itself have revealed a wrong configuration, and its result can't be trusted then.
    const trusted: Lookup = pool.faults().length > 0 ? { kind: "unsure" } : lookup;
    const error = trusted.kind === "failed" ? trusted.error : trusted.kind === "found" && trusted.traceError;
    if (error && error !== lastError) {
      lastError = error;
      logger.warn({ txid, error }, "reading a transaction failed");
    }
    const since = entry.failure?.since ?? Date.now();
    entry.failure = trusted.kind === "failed" ? { txid, since, error: trusted.error } : undefined;
    const { facts, next } = advanceTracking(pool.chain, entry.tracking, trusted, Date.now());
    if (facts.length > 0) {
      const { delivery, wantedAt } = entry.tracking.row;
      writer.write(...facts);
      logger.info({ delivery, txid, outcome: trusted.kind, duration_ms: Date.now() - wantedAt }, "transaction");
    }
    if (trusted.kind === "found" && facts.length > 0) lookUpReplaced(txid, trusted.reading.inputs);
    if (!next) {
      entry.endedAt = Date.now();
      release(entry.waiters);
      return;
    }
    entry.tracking = next.tracking;
    if (entry.waiters.length > 0) enqueue(entry);
    // A failing transaction is retried only some time after the node's backoff ends. As the first call, it would restart
    // that backoff each time, and so block all other lookups.
    else entry.timer = setTimeout(enqueue, next.waitMs + (entry.failure ? pool.backoffMs() : 0), entry);
  }

  /** A running lookup may have asked before the transaction was mined, so another one follows it. */
  function lookUpNow(entry: Entry): Promise<void> {
    return new Promise((resolve) => {
      entry.waiters.push(resolve);
      if (!entry.isRunning) enqueue(entry);
    });
  }

  function unmined(): Entry[] {
    return [...entries.values()].filter(({ tracking, endedAt }) => tracking.row.state === "mempool" && !endedAt);
  }

  /**
   * Looks up the mempool transactions that share an input with this one. They were replaced, and must not stay pending.
   */
  function lookUpReplaced(txid: string, inputs: string[]): void {
    if (inputs.length === 0) return;
    for (const entry of unmined()) {
      const { row } = entry.tracking;
      if (row.txid !== txid && row.inputs.some((input) => inputs.includes(input))) void lookUpNow(entry);
    }
  }

  function listed(row: OpenTransaction): void {
    const known = entries.get(row.txid);
    if (known?.tracking.row.asked === row.asked && known.tracking.row.wantedAt === row.wantedAt) {
      // The ledger's state replaces ours, so that a fact that never reached the ledger is written again.
      known.tracking = { ...known.tracking, row };
      if (known.endedAt === undefined || Date.now() - known.endedAt < FULL_INTERVAL_MS) return;
    }
    const entry = { tracking: startTracking(row), waiters: known?.waiters.splice(0) ?? [] };
    forget(row.txid);
    entries.set(row.txid, entry);
    enqueue(entry);
  }

  function retain(txids: ReadonlySet<string>): void {
    for (const [txid, { tracking, endedAt }] of entries) {
      // The ledger stops listing a transaction once it is read, even in part.
      const awaitsTrace = tracking.partialSince !== null && endedAt === undefined;
      if (!txids.has(txid) && !awaitsTrace) forget(txid);
    }
  }

  const work = followOpenWork(context, network.id, {
    what: "transactions",
    page: (after) => askLedger(bus, "transactions", { network: network.id, after }),
    keyOf: (row) => row.txid,
    listed,
    retain,
  });

  pool.onMove(() => {
    for (const entry of unmined()) void lookUpNow(entry);
  });

  return {
    hasUnmined: () => unmined().length > 0,
    unread: () =>
      [...entries.values()].flatMap(({ failure, tracking }) =>
        failure && tracking.row.state !== "missing" ? failure : [],
      ),
    async readAnnounced() {
      await work.listNow();
      const open = [...entries.values()].filter(({ endedAt }) => endedAt === undefined);
      await Promise.all(open.filter(({ tracking }) => tracking.row.state === "wanted").map(lookUpNow));
    },
    async stop() {
      for (const txid of entries.keys()) forget(txid);
      clearTimeout(pause);
      await work.stop();
    },
  };
}

function release(waiters: (() => void)[]): void {
  for (const resolve of waiters.splice(0)) resolve();
}
