import type { EventRow } from "@hookledger/domain";
import { type Bus, ensureStream, streamHead } from "@hookledger/runtime";
import { EVENT_SUBJECTS, EVENTS_STREAM, LOG_STREAM } from "@hookledger/schemas";
import { eq, gt } from "drizzle-orm";
import { DivergedError } from "../fold/check-log.ts";
import type { Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { events } from "../store/tables.ts";

export const MAX_EVENTS_IN_FLIGHT = 2000;

/** The last event on the stream. It is null while the books have not come that far, as in a rebuild. */
export async function findPublished(bus: Bus, db: Queryable): Promise<number | null> {
  await ensureStream(bus, EVENTS_STREAM, EVENT_SUBJECTS);
  const head = await streamHead(bus, EVENTS_STREAM);
  if (head === 0) return head;
  const logHead = await streamHead(bus, LOG_STREAM);
  const checkpoint = await readCheckpoint(db);
  if (checkpoint.events < head && checkpoint.position < logHead) return null;

  const [row] = await db.select().from(events).where(eq(events.sequence, head));
  const message = await bus.admin.streams.getMessage(EVENTS_STREAM, { seq: head });
  if (!row || message?.string() !== row.body)
    throw new DivergedError(`event ${head} of ${EVENTS_STREAM} is not in the books`);
  return head;
}

/**
 * Publishes the events after `published`, and resolves with how many. Event n goes on condition that the stream ends
 * at n − 1, so neither a crash, a second relay nor a rebuild announces anything twice.
 */
export async function publishNext(bus: Bus, db: Queryable, published: number): Promise<number> {
  const rows = await db
    .select()
    .from(events)
    .where(gt(events.sequence, published))
    .orderBy(events.sequence)
    .limit(MAX_EVENTS_IN_FLIGHT);
  // Naming the event before it too keeps the rest from following a stranger's message that took the first one's place.
  const acks = await Promise.allSettled(
    rows.map((row, index) => publish(bus, row, { msgID: row.id, lastMsgID: rows[index - 1]?.id })),
  );
  const first = acks.findIndex((ack, index) => ack.status === "rejected" || ack.value !== rows[index]?.sequence);
  const ack = acks[first];
  if (ack?.status === "rejected") throw ack.reason;
  for (const row of ack ? rows.slice(first) : []) {
    // A cluster remembers the id of a publish that it refused, and then calls the retry a duplicate of nothing.
    if ((await publish(bus, row, { msgID: row.id })) !== row.sequence) await publish(bus, row, {});
  }
  return rows.length;
}

async function publish(
  bus: Bus,
  { subject, body, sequence }: EventRow,
  { msgID, lastMsgID }: { msgID?: string; lastMsgID?: string },
): Promise<number> {
  return (await bus.jetstream.publish(subject, body, { msgID, expect: { lastSequence: sequence - 1, lastMsgID } })).seq;
}
