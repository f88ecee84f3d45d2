import type { NodePool, ScanLevel } from "@hookledger/chains";
import {
  askLedger,
  type Loop,
  loadMemos,
  onLogInDoubt,
  onWake,
  type ServiceContext,
  startLoop,
} from "@hookledger/runtime";
import { type Alert, MAX_QUERY_ROWS, MEMOS, type MemoMapOf, SCAN_PROGRESS_KEY } from "@hookledger/schemas";
import type { Worker } from "../sources/source-work.ts";
import { type ChainScan, openChainScan } from "./chain-scan.ts";
import { createTeller } from "./findings.ts";
import { compact, cursorOf } from "./progress.ts";

/** A crash loses this much progress, and no finding. */
const SAVE_INTERVAL_MS = 300_000;
/** Between two sweeps, and between two scans where a provider brings the news first. */
const SLOW_POLLS = 15;
const POLLS_BEFORE_ALERT = 30;

interface ScanMemos {
  progress: MemoMapOf<typeof MEMOS.scanProgress>;
  scannedSince: MemoMapOf<typeof MEMOS.scannedSince>;
  save(): Promise<void>;
}

export interface RunningScan extends Worker {
  scanned(): number | null;
}

/** Runs one chain's passes when they are due, and keeps their progress. Looking back has its own loop, as it may take days. */
export function scanChain(context: ServiceContext, pool: NodePool, level: ScanLevel, hasSource: boolean): RunningScan {
  const { bus, logger } = context;
  const { network, pollIntervalMs } = pool.chain;
  const slowMs = SLOW_POLLS * pollIntervalMs;
  const watched = new Map<string, number>();
  /** Addresses whose `countsFrom` differs from their memo, which is the time that they have been looked back to. */
  const changed = new Map<string, number>();
  const dueAt = { lead: 0, sweep: Date.now() + slowMs, save: 0 };
  let after: string | null = null;
  let memos: ScanMemos | null = null;
  let scan: ChainScan | null = null;
  /** NATS may have come back without its last findings, so only the progress that the books hold is trusted. */
  let isInDoubt = false;

  function forgetProgress(): void {
    [after, memos, scan, isInDoubt] = [null, null, null, false];
    dueAt.lead = 0;
  }

  async function readScanMemos(): Promise<ScanMemos> {
    const owner = { network: network.id };
    const progress = await loadMemos(bus, "reconciler", MEMOS.scanProgress.of(owner));
    return { progress, scannedSince: progress.beside(MEMOS.scannedSince.of(owner)), save: progress.save };
  }

  async function readAddresses({ scannedSince }: ScanMemos): Promise<void> {
    for (let more = true; more; ) {
      const { rows, cursor } = await askLedger(bus, "addresses", { network: network.id, after });
      for (const { address, countsFrom } of rows) {
        watched.set(address, countsFrom);
        if (scannedSince.get(address) !== countsFrom || changed.has(address)) changed.set(address, countsFrom);
      }
      after = cursor;
      more = rows.length === MAX_QUERY_ROWS;
    }
  }

  async function coverChanged({ scannedSince }: ScanMemos, { lookBack }: ChainScan): Promise<void> {
    const owed = [...changed].filter(
      ([address, time]) => time < (scannedSince.get(address) ?? Number.POSITIVE_INFINITY),
    );
    if (owed.length > 0) await lookBack(owed.map(([, time]) => time).reduce((one, other) => Math.min(one, other)));
    for (const [address, time] of changed) scannedSince.set(address, time);
    changed.clear();
  }

  async function save(): Promise<void> {
    if (!memos || !scan || isInDoubt) return;
    memos.progress.set(SCAN_PROGRESS_KEY, compact(scan.progress));
    await memos.save();
  }

  async function whenDue(pass: keyof typeof dueAt, intervalMs: number, run: () => Promise<unknown>): Promise<void> {
    const now = Date.now();
    if (now < dueAt[pass]) return;
    if ((await run()) === true) scanning.wake();
    else dueAt[pass] = now + intervalMs;
  }

  async function step(): Promise<void> {
    if (isInDoubt) forgetProgress();
    memos ??= await readScanMemos();
    await readAddresses(memos);
    if (watched.size === 0) return;
    if (!scan) {
      const saved = memos.progress.get(SCAN_PROGRESS_KEY) ?? null;
      scan = await openChainScan(pool, level, createTeller(bus, network.id, watched), saved);
      // Memos are saved in the order of their keys' first use, and a walk must be saved before the address that it serves.
      memos.progress.set(SCAN_PROGRESS_KEY, compact(scan.progress));
    }
    await coverChanged(memos, scan);
    walking.wake();
    await whenDue("lead", hasSource ? slowMs : pollIntervalMs, scan.lead);
    await whenDue("save", SAVE_INTERVAL_MS, save);
    await whenDue("sweep", slowMs, scan.sweep);
  }

  const options = { intervalMs: pollIntervalMs, maxBackoffMs: slowMs, logger };
  const scanning: Loop = startLoop({ doing: "scanning", ...options }, step);
  const walking: Loop = startLoop({ doing: "looking back", ...options }, async () => {
    if (await scan?.walk()) walking.wake();
  });
  const stopListening = onWake(bus, "addresses", scanning.wake);
  const stopDoubting = onLogInDoubt(bus, () => (isInDoubt = true));

  function alertsOf(loop: Loop, doing: string): Alert[] {
    const failure = loop.failure();
    if (!failure || Date.now() - failure.since < POLLS_BEFORE_ALERT * pollIntervalMs) return [];
    const detail = `${doing} has failed since ${new Date(failure.since).toISOString()}: ${failure.error}`;
    return [{ name: "reconciler_failing", subject: network.chain, detail }];
  }

  return {
    alerts: () => [...alertsOf(scanning, "scanning the chain"), ...alertsOf(walking, "looking back")].slice(0, 1),
    scanned: () => scan && cursorOf(scan.progress).number,
    async stop() {
      stopListening();
      stopDoubting();
      await Promise.all([scanning.stop(), walking.stop()]);
      // If the log is away, the next start only scans a little more.
      await save().catch(() => {});
    },
  };
}
