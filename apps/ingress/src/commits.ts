import { askLedger, type Service, type ServiceContext, startLoop } from "@hookledger/runtime";
import { COMMITTED_SUBJECT, MAX_QUERY_ROWS } from "@hookledger/schemas";

/** A notice that has not come by then may have been lost, so the ledger is asked. */
const ASK_AFTER_MS = 250;
const SWEEP_MS = 100;
/** The writer sends a notice every second, and a standby takes a few to take over. */
const MAX_SILENCE_MS = 8000;

/** One delivery's wait for the disk. It begins before the append, since the commit can overtake the acknowledgement. */
export interface CommitWait {
  /** Resolves with whether the record is on disk in time. A duplicate's first copy may have been committed long ago. */
  outcome(isDuplicate: boolean): Promise<boolean>;
  cancel(): void;
}

export interface Commits extends Service {
  /** Waits by the record's key, never by its position: after a power cut, another record gets that position. */
  watch(key: string, deadline: number): CommitWait;
  /** Whether a delivery that came now could be expected to get its 200. */
  areFlowing(): boolean;
}

/** Where NATS syncs each write, its acknowledgement already means that the record is on disk. */
export const ON_ACKNOWLEDGEMENT: Commits = {
  watch: () => ({ outcome: async () => true, cancel: () => {} }),
  areFlowing: () => true,
  stop: async () => {},
};

interface Waiter {
  askAt: number;
  deadline: number;
  resolve(isCommitted: boolean): void;
}

/** Where NATS may not sync, a record is on disk only once the fold has committed it to Postgres. */
export function watchCommits({ bus, logger }: ServiceContext): Commits {
  const waiting = new Map<string, Set<Waiter>>();
  let heardAt = Date.now();

  function end(key: string, waiter: Waiter, isCommitted: boolean): void {
    const ofKey = waiting.get(key);
    if (ofKey?.delete(waiter) && ofKey.size === 0) waiting.delete(key);
    waiter.resolve(isCommitted);
  }

  function release(keys: string[]): void {
    for (const key of keys) for (const waiter of waiting.get(key) ?? []) end(key, waiter, true);
  }

  const notices = bus.nats.subscribe(COMMITTED_SUBJECT, {
    callback(failure, notice) {
      if (failure) return;
      heardAt = Date.now();
      release(notice.json());
    },
  });

  const asking = startLoop(
    { doing: "asking what is committed", intervalMs: SWEEP_MS, maxBackoffMs: ASK_AFTER_MS, logger },
    async () => {
      const now = Date.now();
      const due = [...waiting].filter(([, waiters]) => [...waiters].some(({ askAt }) => askAt <= now));
      const keys = due.slice(0, MAX_QUERY_ROWS).map(([key]) => key);
      for (const key of keys) for (const waiter of waiting.get(key) ?? []) waiter.askAt = now + ASK_AFTER_MS;
      if (keys.length > 0) release((await askLedger(bus, "committed", { keys })).keys);
    },
  );

  // Apart from the asking, which may hang for as long as a delivery may wait.
  const sweeping = setInterval(() => {
    const now = Date.now();
    for (const [key, waiters] of waiting)
      for (const waiter of waiters) if (waiter.deadline <= now) end(key, waiter, false);
  }, SWEEP_MS);

  return {
    areFlowing: () => Date.now() - heardAt < MAX_SILENCE_MS,
    watch(key, deadline) {
      const waiter: Waiter = { askAt: Date.now() + ASK_AFTER_MS, deadline, resolve: () => {} };
      const outcome = new Promise<boolean>((resolve) => (waiter.resolve = resolve));
      waiting.set(key, (waiting.get(key) ?? new Set()).add(waiter));
      return {
        outcome(isDuplicate) {
          if (isDuplicate) {
            waiter.askAt = 0;
            asking.wake();
          }
          return outcome;
        },
        cancel: () => end(key, waiter, false),
      };
    },
    async stop() {
      notices.unsubscribe();
      clearInterval(sweeping);
      await asking.stop();
    },
  };
}
