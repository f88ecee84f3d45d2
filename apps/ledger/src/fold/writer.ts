import type { Books } from "@hookledger/domain";
import { type Bus, ensureStreams, type Service, type ServiceContext, startLoop } from "@hookledger/runtime";
import { wakeSubject } from "@hookledger/schemas";
import { sql } from "drizzle-orm";
import { startRelay } from "../relay/relay.ts";
import { type Batch, commitBatch } from "../store/commit.ts";
import { type DatabaseOptions, openDatabase, type Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { migrate } from "../store/migrate.ts";
import { faults } from "../store/tables.ts";
import { holdWriterLock, releaseWriterLock } from "../store/writer-lock.ts";
import { checkLog } from "./check-log.ts";
import { checkpointAfter, decideBatch, WRITER_OPTIONS } from "./decide-batch.ts";
import { startExpiry } from "./expiry.ts";
import { openLogReader } from "./log-reader.ts";
import { readHistory } from "./read-ahead.ts";
import { reportBatch } from "./report-batch.ts";
import { watchStandstill } from "./standstill.ts";
import { markFaults, unmarked } from "./write-history.ts";

const HEARTBEAT_MS = 1000;
const STANDBY_POLL_MS = 500;
/** Longer than a standby's poll, so that one which can work gets the lock. */
const MAX_BACKOFF_MS = 1000;
/** Heartbeats in a row with records in the log and none read, after which the reader is taken to be stuck. */
const MAX_STALLED_BEATS = 2;
/** A lock that is never let go, as by a frozen replay, must show as a failure and not as silence. */
const MAX_LOCK_WAIT_MS = 10_000;
/** It grows with each miss, so a batch that is too large for a slow Postgres does not fail for ever. */
const DEADLINE = { ms: 12_000, maxMs: 600_000 };

export interface Writer extends Service {
  /** Why the books can't go on without an operator, if they can't. */
  stoppedBecause(): string | null;
}

/**
 * Stands by until this instance holds the writer's lock, then folds the log, relays events and expires invoices.
 * Any failure, and any reconnection to NATS, ends the turn: the next starts from what the two stores hold.
 */
export function startWriter(context: ServiceContext, options: DatabaseOptions, reads: Queryable): Writer {
  const { bus, logger } = context;
  const database = openDatabase(options, {
    ...WRITER_OPTIONS,
    // What the writer has committed is acknowledged and announced, so it must be on disk whatever the server's default.
    parameters: { ...WRITER_OPTIONS.parameters, lock_timeout: MAX_LOCK_WAIT_MS, synchronous_commit: "on" },
    deadline: DEADLINE,
  });
  const [folding, relaying] = [watchStandstill("folding the log"), watchStandstill("relaying events")];

  async function requireLock(): Promise<void> {
    if (!(await holdWriterLock(database))) throw new Error("another ledger has taken over");
  }

  async function takeTurn(stopping: AbortSignal): Promise<void> {
    let reconnected = false;
    let closeReader = (): void => {};
    const cleanUp: (() => unknown)[] = [
      bus.onReconnect(() => {
        reconnected = true;
        closeReader();
      }),
    ];
    try {
      // A request made now would be dropped, and its timeout would outlast the outage.
      if (!bus.isConnected()) throw new Error("NATS is not connected");
      await migrate(database);
      await ensureStreams(bus);
      let checkpoint = await readCheckpoint(database.db);
      await checkLog(bus, checkpoint);
      const history = await readHistory(bus, checkpoint.position);
      // A power cut may have taken the marker of a fault that was committed.
      await markFaults(bus, unmarked(await database.db.select().from(faults).where(sql`not marked`), history));
      const reader = await openLogReader(bus, checkpoint.position);
      const relay = startRelay(context, reads, relaying);
      closeReader = reader.close;
      stopping.addEventListener("abort", closeReader);
      cleanUp.push(
        closeReader,
        () => stopping.removeEventListener("abort", closeReader),
        relay.stop,
        startExpiry(context, reads).stop,
      );
      logger.info({ position: checkpoint.position }, "this ledger is the writer");

      let beatAt = Date.now();
      let stalledBeats = 0;
      let last: Batch | null = null;
      while (!stopping.aborted && !reconnected) {
        const logged = await reader.next(HEARTBEAT_MS);
        if (logged.length > 0) {
          last = await decideBatch(database.db, last ?? checkpoint, logged, history);
          const newFaults = unmarked(last.books.added("faults"), history);
          if (newFaults.length > 0) await requireLock().then(() => markFaults(bus, newFaults));
          await commitBatch(database, last);
          checkpoint = checkpointAfter(last);
          stalledBeats = 0;
          relay.offer(last.books.events);
          wakeServices(bus, last.books);
          reportBatch(logger, last.folded);
        } else {
          if ((await readCheckpoint(database.db)).position !== checkpoint.position)
            throw new Error("the books have changed under the writer");
          stalledBeats = (await checkLog(bus, checkpoint)) > checkpoint.position ? stalledBeats + 1 : 0;
          if (stalledBeats >= MAX_STALLED_BEATS) throw new Error("the log has records that its reader does not get");
        }
        if (stalledBeats === 0) folding.worked();
        if (Date.now() - beatAt < HEARTBEAT_MS) continue;
        await requireLock();
        beatAt = Date.now();
      }
    } catch (error) {
      if (reconnected) return;
      folding.failed(error);
      throw error;
    } finally {
      await Promise.all(cleanUp.map((step) => step()));
    }
  }

  const pace = { intervalMs: STANDBY_POLL_MS, maxBackoffMs: MAX_BACKOFF_MS };
  const loop = startLoop({ doing: "folding the log", ...pace, logger }, async (stopping) => {
    if (!(await holdWriterLock(database))) {
      folding.worked();
      relaying.worked();
      return;
    }
    try {
      await takeTurn(stopping);
    } finally {
      // An instance that can't reach NATS must leave the lock to one that can.
      await releaseWriterLock(database);
    }
  });

  return {
    stoppedBecause: () => folding.reason() ?? relaying.reason(),
    async stop() {
      await loop.stop();
      await database.close();
    },
  };
}

function wakeServices(bus: Bus, books: Books): void {
  const networks = [...books.changed("transactions"), ...books.changed("blocks")].map(({ network }) => network);
  const topics = new Set(["applied", ...networks]);
  if (books.changed("addresses").length > 0) topics.add("addresses");
  for (const topic of topics) bus.nats.publish(wakeSubject(topic));
}
