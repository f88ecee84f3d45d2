import { NO_SETTINGS, RULES_VERSION, type SettingsRow } from "@hookledger/domain";
import {
  appendRecord,
  createRecord,
  onWake,
  type Service,
  type ServiceContext,
  startLoop,
  streamHead,
} from "@hookledger/runtime";
import { LOG_STREAM, type Settings } from "@hookledger/schemas";
import type { Queryable } from "./store/database.ts";
import { readCheckpoint, readSettings } from "./store/load.ts";

const POLL_MS = 500;

/** How far the books have come, whichever instance writes them. */
export interface Progress extends Service {
  /** The settings that are in force. */
  settings(): SettingsRow;
  /** The books hold all that was in the log when this instance started, its own settings included. */
  isCaughtUp(): boolean;
  isDatabaseUp(): boolean;
  /** Resolves with false if that takes longer than `waitMs`. */
  untilCaughtUp(waitMs: number): Promise<boolean>;
  untilApplied(position: number, waitMs: number): Promise<boolean>;
}

/** Puts this instance's settings into the log, and follows the checkpoint from then on. */
export function followProgress({ bus, logger }: ServiceContext, db: Queryable, settings: Settings): Progress {
  const record = createRecord({ kind: "service", service: "ledger" }, [
    { type: "settings.changed", settings, rules: RULES_VERSION },
  ]);
  const waiters = new Set<() => void>();
  let inForce = NO_SETTINGS;
  let applied = 0;
  let goal: number | null = null;
  let databaseUp = false;

  const loop = startLoop(
    { doing: "reading the checkpoint", intervalMs: POLL_MS, maxBackoffMs: POLL_MS, logger },
    async () => {
      try {
        const { position } = await readCheckpoint(db);
        // Books that have gone backwards were lost, and are being made again.
        if (position < applied) goal = await streamHead(bus, LOG_STREAM);
        if (position !== applied) inForce = await readSettings(db);
        applied = position;
        databaseUp = true;
      } catch (error) {
        databaseUp = false;
        throw error;
      }
      goal ??= (await appendRecord(bus, record)).position;
      for (const waiter of waiters) waiter();
    },
  );
  const stopListening = onWake(bus, "applied", () => {
    if (waiters.size > 0 || !isCaughtUp()) loop.wake();
  });

  function isCaughtUp(): boolean {
    return databaseUp && goal !== null && applied >= goal;
  }

  async function until(reached: () => boolean, waitMs: number): Promise<boolean> {
    if (reached()) return true;
    return new Promise((resolve) => {
      const finish = (): void => {
        clearTimeout(timer);
        waiters.delete(waiter);
        resolve(reached());
      };
      const waiter = (): void => void (reached() && finish());
      const timer = setTimeout(finish, waitMs);
      waiters.add(waiter);
      loop.wake();
    });
  }

  return {
    settings: () => inForce,
    isCaughtUp,
    isDatabaseUp: () => databaseUp,
    untilCaughtUp: (waitMs) => until(isCaughtUp, waitMs),
    untilApplied: (position, waitMs) => until(() => applied >= position, waitMs),
    async stop() {
      stopListening();
      await loop.stop();
    },
  };
}
