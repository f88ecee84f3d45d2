import { counter, onLogInDoubt, type Service, type ServiceContext, startLoop, writeMemos } from "@hookledger/runtime";
import { type Alert, type AuditPass, type BlockMark, MEMOS, NONCE, type WatcherReport } from "@hookledger/schemas";
import { auditAll } from "./audit.ts";
import { startBackfill } from "./backfill.ts";
import { createBalanceSchedule } from "./balance-schedule.ts";
import { compare } from "./compare.ts";
import { withFailover } from "./failover.ts";
import { createLagAlarm } from "./lag-alarm.ts";
import { createMirror } from "./mirror.ts";
import { readBalances } from "./read-balances.ts";
import { readBlocks } from "./read-blocks.ts";
import { createReport } from "./report.ts";
import { startSenderChecks } from "./sender-checks.ts";
import type { Watch, WatcherParts } from "./watch.ts";
import { type BalanceReadings, excessOf, type WatchedSlot } from "./watched.ts";

// The watcher asks what our addresses hold, and compares that with the books. A balance misses nothing, so it reads logs,
// blocks and receipts only to explain a difference. It works from the difference alone, never from what it has seen
// before, so a crash, a lost record or a node's wrong answer is mended by the next round.

/** How often the last matching block is saved. After a crash, the next search only starts this much earlier. */
const SAVE_INTERVAL_MS = 300_000;
const MAX_BACKOFF_ROUNDS = 4;
const MAX_DISPUTES_REPORTED = 100;

const roundsEnded = counter("watcher_rounds_total", "Rounds that a chain's watcher has ended.", ["chain"]);

export interface Watcher extends Service {
  alerts(): Alert[];
  /** There is a live invoice or a deposit address. */
  isBusy(): boolean;
  /** The last block at which the live invoices' addresses were compared with the books. */
  scanned(): number | null;
  /** Where blocks are read whole: the time of the last one whose payments are in the books. */
  blocksReadUntil(): number | null;
  /** The last time by which every balance had been read on schedule, or by an audit. */
  auditedAt(): number | null;
  disputed(): WatcherReport["disputed"];
  /** Reads every balance now, and looks for what explains each difference. Callers that overlap share one pass. */
  audit(): Promise<AuditPass>;
}

export function startWatcher(context: ServiceContext, parts: WatcherParts): Watcher {
  const { bus, logger } = context;
  const { pool, writer } = parts;
  const { network, pollIntervalMs, scan } = pool.chain;
  const plan = pool.chain.watch;
  const stopping = new AbortController();
  const mirror = createMirror(bus, pool.chain);
  const report = createReport(bus, pool, writer, mirror);
  const catchUp = (): Promise<void> => writer.settled().then(mirror.refresh);
  const watch: Watch = {
    ...parts,
    plan,
    mirror,
    report,
    catchUp,
    rechecks: new WeakMap(),
    searchedGaps: new WeakMap(),
    nodes: withFailover(pool, stopping.signal),
  };
  const schedule = createBalanceSchedule(mirror, plan, pollIntervalMs, scan !== "tokens");
  const alarm = createLagAlarm(pool, plan);
  const unmined = new Set<string>();
  let scanned: number | null = null;
  let auditedAt: number | null = null;
  let savedAt = performance.now();
  let expiryTimer: NodeJS.Timeout | undefined;
  let auditing: Promise<AuditPass> | null = null;
  let lastWork: Promise<unknown> = Promise.resolve();

  /** Rounds and the parts of an audit change the same state, so they run one at a time. */
  function serially<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = lastWork.then(work);
    lastWork = result.catch(() => {});
    return result;
  }

  async function check(slots: WatchedSlot[], isAudit: boolean): Promise<BalanceReadings> {
    const readings = await readBalances(watch, slots, unmined).catch((error) => {
      alarm.noteNoAnswer(error);
      throw error;
    });
    // This call may itself have revealed a wrong configuration, and its readings can't be trusted then.
    if (pool.faults().length > 0)
      throw new Error("the nodes contradict the configuration: see the alert chain_misconfigured");
    const failure = await compare(watch, readings, isAudit);
    const unread = slots.filter((slot) => {
      const reading = readings.get(slot);
      return !reading || excessOf(slot, reading) === null;
    });
    schedule.noteCompared(slots, unread);
    alarm.note({ asked: slots, unread, failure });
    for (const { block } of readings.values()) scanned = block.number;
    return readings;
  }

  async function round(): Promise<void> {
    await mirror.refresh();
    const slots = schedule.next();
    const waitMs = schedule.nextExpiryAt() - Date.now();
    clearTimeout(expiryTimer);
    if (waitMs < 2 * pollIntervalMs) expiryTimer = setTimeout(rounds.wake, waitMs + 1).unref();
    if (slots.length > 0) await check(slots, false);
    alarm.endRound(slots.length > 0 || mirror.addresses.size === 0 || !rounds.failure());
    roundsEnded.inc({ chain: network.chain });
    if (performance.now() - savedAt > SAVE_INTERVAL_MS) await saveAgreement();
  }

  async function saveAgreement(): Promise<void> {
    savedAt = performance.now();
    let oldest: BlockMark | null = null;
    for (const { slots } of mirror.addresses.values()) {
      for (const { agreed, contract, holding } of slots) {
        const block = contract === NONCE ? null : (agreed?.block ?? holding?.readAt);
        if (block && block.number < (oldest?.number ?? Infinity)) oldest = block;
      }
    }
    if (!oldest) return;
    const block = { number: oldest.number, time: oldest.time };
    await writeMemos(bus, "confirmation", MEMOS.balancesAgreed.of({ network: network.id }), [["block", block]]);
  }

  const options = { intervalMs: pollIntervalMs, maxBackoffMs: MAX_BACKOFF_ROUNDS * pollIntervalMs, logger };
  const rounds = startLoop({ doing: "comparing balances", keepsPace: true, ...options }, () => serially(round));
  const searches = [startBackfill(context, watch)];
  if (plan.senderCheckRounds) {
    searches.push(
      startSenderChecks(context, watch, {
        rounds: plan.senderCheckRounds,
        isBusy: schedule.isBusy,
        listAddresses: () => serially(() => mirror.refresh().then(() => [...mirror.addresses.values()])),
      }),
    );
  }
  const blocks = readBlocks(context, pool, {
    // A block is read only once. If the mirror lacked an address then, its payment would wait for its next balance
    // read.
    withAddresses: (search) =>
      serially(() => mirror.refresh().then(() => search((each) => mirror.addresses.has(each)))),
    hasAddresses: () => mirror.addresses.size > 0,
    report: (txids) => report(txids, { skipsOld: true }),
  });
  const stopDoubting = onLogInDoubt(bus, () => {
    mirror.invalidate();
    unmined.clear();
  });

  async function audit(): Promise<AuditPass> {
    await serially(mirror.refresh);
    const pass = await auditAll(watch, schedule, (slots) =>
      serially(() => mirror.refresh().then(() => check(slots, true))),
    );
    if (pass.unread + pass.deferred === 0) auditedAt = pass.startedAt;
    return pass;
  }

  return {
    alerts: () => alarm.alerts({ scanned, rounds, searches, blocks }),
    isBusy: schedule.isBusy,
    scanned: () => (plan.readsBlocks ? blocks.scanned() : scanned),
    blocksReadUntil: blocks.readUntil,
    auditedAt: () => Math.max(auditedAt ?? 0, schedule.passedAt() ?? 0) || null,
    disputed() {
      const slots = [...mirror.stale].filter(({ dispute }) => dispute);
      return slots.length > MAX_DISPUTES_REPORTED
        ? null
        : slots.map(({ address, contract }) => ({ address, contract }));
    },
    audit() {
      auditing ??= audit().finally(() => (auditing = null));
      return auditing;
    },
    async stop() {
      stopping.abort();
      stopDoubting();
      await Promise.all([rounds, blocks, ...searches].map((each) => each.stop()));
      // If NATS is down, the next start only searches a little further back.
      await saveAgreement().catch(() => {});
    },
  };
}
