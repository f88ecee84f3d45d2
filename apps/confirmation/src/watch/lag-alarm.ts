import type { NodePool, WatchPlan } from "@hookledger/chains";
import { describeError, type Loop } from "@hookledger/runtime";
import { type Alert, NONCE } from "@hookledger/schemas";
import type { BlockReader } from "./read-blocks.ts";
import type { WatchedSlot } from "./watched.ts";

/** A problem that lasts fewer rounds than this raises no alert. */
const PATIENCE_ROUNDS = 30;
const MIN_PATIENCE_MS = 3000;
/** Where blocks are read whole, a few may come at once. */
const MAX_BLOCKS_BEHIND = 3;

export interface LagAlarm {
  /** What came of one comparison: the slots that a node failed on, and a failure that left a difference unexplained. */
  note(outcome: { asked: WatchedSlot[]; unread: WatchedSlot[]; failure: Error | null }): void;
  /** No node answered a call for balances. The next `note` shows that one does again. */
  noteNoAnswer(error: unknown): void;
  /** `isCurrent` is false for a round that had nothing to read, after one that failed. */
  endRound(isCurrent: boolean): void;
  alerts(work: { scanned: number | null; rounds: Loop; searches: Loop[]; blocks: BlockReader }): Alert[];
}

/** Raises `watcher_behind`, and says how far behind the watcher is, or what it can't read. */
export function createLagAlarm(pool: NodePool, plan: WatchPlan): LagAlarm {
  const { network, pollIntervalMs, stalledAfterMs } = pool.chain;
  const patienceMs = Math.max(MIN_PATIENCE_MS, Math.min(stalledAfterMs, PATIENCE_ROUNDS * pollIntervalMs));
  const isOverdue = (since: number): boolean => Date.now() - since > patienceMs;
  /** The slots that a node has failed on: since when, and whether one failed again after `patienceMs`. */
  const unreadSince = new Map<string, { slot: WatchedSlot; at: number; isLasting: boolean }>();
  let unexplained: { since: number; last: number; error: string } | null = null;
  /** Most rounds of a small shop have nothing to read and succeed, so failed rounds alone would never add up. */
  let unanswered: { since: number; error: string; isLasting: boolean } | null = null;
  let currentAt = Date.now();
  let behindSince: number | null = null;
  let lastError: string | null = null;

  function describeLag(scanned: number | null, since: number): string {
    const head = pool.head()?.number;
    const blocks =
      scanned === null || head === undefined ? "" : `, ${Math.max(0, head - scanned)} blocks behind the head`;
    return `for ${Math.round((Date.now() - since) / 1000)} s${blocks}`;
  }

  function describe({ scanned, rounds, searches, blocks }: Parameters<LagAlarm["alerts"]>[0]): string | null {
    lastError = rounds.failure()?.error ?? lastError;
    if (isOverdue(currentAt + pollIntervalMs))
      return `no balances have been compared ${describeLag(scanned, currentAt)}: ${lastError ?? "it is catching up"}`;
    if (unanswered?.isLasting)
      return `no balances have been compared ${describeLag(scanned, unanswered.since)}: ${unanswered.error}`;

    const unread = [...unreadSince.values()].filter(({ isLasting }) => isLasting);
    const slot = unread[0]?.slot;
    if (slot) {
      const asset = network.assets.find(({ contract }) => contract === slot.contract)?.symbol ?? NONCE;
      return `balances that the node fails to return, or returns only for a block older than the address's opening balance: ${unread.length}, such as ${asset} at ${slot.address}`;
    }
    if (unexplained && isOverdue(unexplained.since) && !isOverdue(unexplained.last))
      return `a balance has changed, and its transaction can't be found: ${unexplained.error}`;

    const isBehind =
      plan.readsBlocks && (pool.head()?.number ?? 0) - (blocks.scanned() ?? Infinity) > MAX_BLOCKS_BEHIND;
    behindSince = isBehind || blocks.failure() ? (behindSince ?? Date.now()) : null;
    if (behindSince !== null && isOverdue(behindSince))
      return `new blocks have gone unread ${describeLag(blocks.scanned(), behindSince)}: ${blocks.failure()?.error ?? "it is catching up"}`;
    const failure = searches.map((search) => search.failure()).find((each) => each && isOverdue(each.since));
    return failure ? `the search for an address's past transactions keeps failing: ${failure.error}` : null;
  }

  return {
    note({ asked, unread, failure }) {
      const now = Date.now();
      unanswered = null;
      const failed = new Set(unread);
      if (unreadSince.size > 0) for (const slot of asked) if (!failed.has(slot)) unreadSince.delete(keyOf(slot));
      for (const slot of unread) {
        const { at = now } = unreadSince.get(keyOf(slot)) ?? {};
        unreadSince.set(keyOf(slot), { slot, at, isLasting: isOverdue(at) });
      }
      if (!failure) return;
      const since = unexplained && !isOverdue(unexplained.last) ? unexplained.since : now;
      unexplained = { since, last: now, error: failure.message };
    },
    noteNoAnswer(error) {
      const since = unanswered?.since ?? Date.now();
      unanswered = { since, error: describeError(error), isLasting: isOverdue(since) };
    },
    endRound(isCurrent) {
      if (isCurrent) [currentAt, lastError] = [Date.now(), null];
    },
    alerts(work) {
      const detail = describe(work);
      return detail === null ? [] : [{ name: "watcher_behind", subject: network.chain, detail }];
    },
  };
}

function keyOf({ address, contract }: WatchedSlot): string {
  return `${address} ${contract}`;
}
