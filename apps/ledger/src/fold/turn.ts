import type { History } from "@hookledger/domain";
import { ensureStreams, requireConnected, type ServiceContext } from "@hookledger/runtime";
import { sql } from "drizzle-orm";
import { type Relay, startRelay } from "../relay/relay.ts";
import { type Batch, commitBatch } from "../store/commit.ts";
import type { Database, Queryable } from "../store/database.ts";
import { readCheckpoint, type StoredCheckpoint } from "../store/load.ts";
import { migrate } from "../store/migrate.ts";
import { faults } from "../store/tables.ts";
import { holdWriterLock } from "../store/writer-lock.ts";
import type { BusySignal } from "./busy-signal.ts";
import { checkLog, DivergedError } from "./check-log.ts";
import { checkpointAfter, decideBatch } from "./decide-batch.ts";
import { startExpiry } from "./expiry.ts";
import type { FailureWatch } from "./failure-watch.ts";
import type { Identify } from "./identity.ts";
import { type LogReader, openLogReader } from "./log-reader.ts";
import { createSealer, markFaults, readHistory, unmarked } from "./own-records.ts";
import type { LoggedRecord } from "./read-payload.ts";
import { reportBatch, reportCommitted } from "./report-batch.ts";

const HEARTBEAT_MS = 1000;
/** The reader counts as stuck after this many heartbeats in which the log had new records and none arrived. */
const MAX_STALLED_BEATS = 2;
/**
 * With at least this many records waiting, they are decided while Postgres still commits the previous batch. With
 * fewer, the fold waits for that commit first, so that records which arrive meanwhile join the same batch.
 */
const MIN_OVERLAPPING_RECORDS = 8;

/** What the writer needs for a turn: one unbroken period of holding the writer's lock. */
export interface Turn extends ServiceContext {
  /** The one connection that holds the writer's lock. */
  database: Database;
  /** Loads the rows of one batch while `database` commits the batch before. */
  loads: Queryable;
  busy: BusySignal;
  reads: Queryable;
  identify: Identify;
  /** Tries to restore the newest records of `LOG` from Postgres, and resolves with whether it did. */
  restoreTail(): Promise<boolean>;
  folding: FailureWatch;
  relaying: FailureWatch;
}

interface Start {
  checkpoint: StoredCheckpoint;
  /** Where the log ended as the turn began. */
  head: number;
  history: History;
}

/**
 * Folds the log, relays events and expires invoices. Any failure, or a reconnection to NATS, ends the turn. The next
 * turn starts afresh from what Postgres and JetStream hold.
 */
export async function takeTurn(turn: Turn, stopping: AbortSignal): Promise<void> {
  const { bus, logger, reads } = turn;
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const cleanUp: (() => unknown)[] = [bus.onReconnect(end), () => stopping.removeEventListener("abort", end)];
  stopping.addEventListener("abort", end);
  if (stopping.aborted) end();
  try {
    const start = await checkStores(turn);
    const reader = await openLogReader(bus, start.checkpoint.position);
    const relay = startRelay(turn, reads, turn.relaying);
    ended.signal.addEventListener("abort", reader.close);
    cleanUp.push(reader.close, relay.stop, startExpiry(turn, reads).stop);
    logger.info({ position: start.checkpoint.position }, "this ledger is the writer");
    await fold(turn, start, reader, relay, { ended: ended.signal, stopping });
  } catch (error) {
    if (ended.signal.aborted) return;
    if (error instanceof DivergedError && (await turn.restoreTail().catch(() => false))) return;
    turn.folding.failed(error);
    throw error;
  } finally {
    await Promise.all(cleanUp.map((step) => step()));
  }
}

/** Checks that Postgres and JetStream belong to these books and hold the same history. */
async function checkStores({ bus, database, identify }: Turn): Promise<Start> {
  requireConnected(bus);
  await migrate(database);
  await ensureStreams(bus);
  await identify(database.db);
  const checkpoint = await readCheckpoint(database.db);
  const head = await checkLog(bus, checkpoint);
  const history = await readHistory(bus, checkpoint.position);
  // After a power cut, `LOG` may lack the marker of a fault that Postgres has committed.
  await markFaults(bus, unmarked(await database.db.select().from(faults).where(sql`not marked`), history));
  return { checkpoint, head, history };
}

async function fold(
  { bus, logger, database, loads, busy, folding }: Turn,
  { checkpoint, head, history }: Start,
  reader: LogReader,
  relay: Relay,
  { ended, stopping }: Record<"ended" | "stopping", AbortSignal>,
): Promise<void> {
  const sealer = createSealer({ bus, logger }, head);
  let beatAt = Date.now();
  let stalledBeats = 0;
  let last: Batch | null = null;
  /** The commit of `last`. */
  let committed: Promise<void> = Promise.resolve();

  /**
   * The commit checks the checkpoint only on its own connection. After a failover, `loads` may be reading from a
   * lagging server.
   */
  async function requireFreshLoads({ position, generation }: StoredCheckpoint): Promise<void> {
    const seen = await readCheckpoint(loads);
    if (seen.generation !== generation || seen.position < position)
      throw new Error(
        "the books have changed under the writer, as they do after a replay, so it reloads them. If this repeats, its two Postgres connections reach different servers",
      );
  }

  function decide(logged: LoggedRecord[]): Promise<Batch> {
    const deciding = () =>
      Promise.all([requireFreshLoads(checkpoint), decideBatch(loads, last ?? checkpoint, logged, history)]);
    return busy.during(deciding).then(([, batch]) => batch);
  }

  async function commit(batch: Batch, logged: LoggedRecord[]): Promise<void> {
    await busy.during(async () => {
      const newFaults = unmarked(batch.books.added("faults"), history);
      // Every rebuild obeys a marker, so a writer that has lost the lock must not append one.
      if (newFaults.length > 0) await requireLock(database).then(() => markFaults(bus, newFaults));
      await commitBatch(database, batch);
    });
    checkpoint = checkpointAfter(batch);
    reportCommitted(bus, logged, batch.books);
    await sealer.sealIfDue(checkpoint);
    relay.offer(batch.books.events);
    reportBatch(logger, batch.folded);
    folding.worked();
  }

  async function checkWhileIdle(): Promise<void> {
    await committed;
    if (ended.aborted) return;
    if ((await readCheckpoint(loads)).position !== checkpoint.position)
      throw new Error("another process has moved the checkpoint since this writer's last commit");
    stalledBeats = (await checkLog(bus, checkpoint)) > checkpoint.position ? stalledBeats + 1 : 0;
    if (stalledBeats >= MAX_STALLED_BEATS)
      throw new Error("LOG has new records, but the writer's JetStream consumer is not receiving them");
    reportCommitted(bus, []);
    await sealer.sealIfDue(checkpoint);
    if (stalledBeats === 0) folding.worked();
  }

  try {
    while (!ended.aborted) {
      if (reader.waiting() < MIN_OVERLAPPING_RECORDS) await committed;
      const logged = await reader.next(HEARTBEAT_MS);
      if (logged.length === 0) await checkWhileIdle();
      else {
        stalledBeats = 0;
        last = await decide(logged);
        await committed;
        committed = commit(last, logged);
        // Closing the reader ends the wait for records, so the loop comes to `await committed` and throws.
        committed.catch(reader.close);
      }
      if (Date.now() - beatAt < HEARTBEAT_MS) continue;
      await requireLock(database);
      beatAt = Date.now();
    }
  } finally {
    await committed;
  }
  if (stopping.aborted) await sealer.seal(checkpoint);
}

async function requireLock(database: Database): Promise<void> {
  if (!(await holdWriterLock(database))) throw new Error("another ledger has taken over");
}
