import { randomId } from "@hookledger/crypto";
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
  const stored = await publishChain(bus, rows, "");
  // A cluster remembers the id of a publish that it refused, and then calls the retry a duplicate of nothing.
  if (stored < rows.length) return stored + (await publishChain(bus, rows.slice(stored), `.${randomId("retry")}`));
  return stored;
}

/** Sends the events all at once, and resolves with how many came before the first that was taken for a duplicate. */
async function publishChain(bus: Bus, rows: EventRow[], idSuffix: string): Promise<number> {
  const ids = rows.map(({ id }) => id + idSuffix);
  // Naming the event before it too keeps the rest from following a stranger's message that took the first one's place.
  const acks = await Promise.allSettled(
    rows.map(({ subject, body, sequence }, index) =>
      bus.jetstream.publish(subject, body, {
        msgID: ids[index],
        expect: { lastSequence: sequence - 1, lastMsgID: ids[index - 1] },
      }),
    ),
  );
  const first = acks.findIndex((ack, index) => ack.status === "rejected" || ack.value.seq !== rows[index]?.sequence);
  const ack = acks[first];
  if (ack?.status === "rejected") throw ack.reason;
  return ack ? first : rows.length;
}
