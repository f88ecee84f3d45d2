import { type Interval, timeView } from "@hookledger/domain";
import type { Alert, Environment } from "@hookledger/schemas";

/** The backoff for one interval. Its first wait is longer than the pause of a rate source that has failed. */
const RETRY = { firstMs: 15_000, maxMs: 6 * 3_600_000 };
/** The backoff for the whole asset after consecutive failures, since perhaps no source lists it. */
const PAUSE = { firstMs: 1000, maxMs: 5 * 60_000 };
/** A rate that was found is looked up again if the books don't have it by then, as after a power cut. */
const FOLD_WAIT_MS = 30_000;

export interface Gap extends Interval {
  dueAt: number;
  failures: number;
  /** Since when it has been failing, and why it did last. */
  trouble: { since: number; why: string } | null;
}

/** The intervals of one asset that lack a rate, and when to try each. */
export class Backlog {
  readonly environment: Environment;
  readonly asset: string;
  /** In the order of their first entries. */
  #gaps: Gap[] = [];
  #failuresInARow = 0;
  #pausedUntil = 0;

  constructor({ environment, asset }: Interval) {
    this.environment = environment;
    this.asset = asset;
  }

  /** A new interval ends the pause, so old gaps never delay today's entries. */
  add(interval: Interval): void {
    this.#gaps.push({ ...interval, dueAt: 0, failures: 0, trouble: null });
    this.#pausedUntil = 0;
  }

  /** The due gaps that have the fewest failures, newest first. */
  due(now: number, limit: number): Gap[] {
    if (now < this.#pausedUntil) return [];
    const due = this.#gaps.filter(({ dueAt }) => dueAt <= now);
    const fewest = due.reduce((least, { failures }) => Math.min(least, failures), Infinity);
    return due
      .filter(({ failures }) => failures === fewest)
      .slice(-limit)
      .reverse();
  }

  found(gap: Gap, now: number): void {
    Object.assign(gap, { dueAt: now + FOLD_WAIT_MS, failures: 0, trouble: null });
    this.#failuresInARow = 0;
  }

  failed(gap: Gap, now: number, why: string): void {
    gap.dueAt = now + doubled(RETRY, gap.failures++);
    gap.trouble = { since: gap.trouble?.since ?? now, why };
    this.#pausedUntil = now + doubled(PAUSE, this.#failuresInARow++);
  }

  /** Forgets gaps whose rates are now in the books. */
  remove(gaps: ReadonlySet<Gap>): void {
    if (gaps.size > 0) this.#gaps = this.#gaps.filter((gap) => !gaps.has(gap));
  }

  /** Raises `values_missing` if an interval of live money has been failing since before `since`. */
  alerts(currency: string, since: number): Alert[] {
    const gap = this.#gaps.find(({ trouble }) => trouble && trouble.since <= since);
    if (!gap || this.environment === "test") return [];
    const detail = `entry ${gap.firstEntry} has no rate of ${timeView(gap.earliestAt)}, since ${gap.trouble?.why}. hookledger rates --missing lists every gap`;
    return [{ name: "values_missing", subject: `${this.asset}/${currency}`, detail }];
  }
}

function doubled({ firstMs, maxMs }: typeof RETRY, times: number): number {
  return Math.min(maxMs, firstMs * 2 ** times);
}
