import type { EventRow } from "@hookledger/domain";
import { type Bus, type Service, type ServiceContext, startLoop, streamHead } from "@hookledger/runtime";
import { EVENTS_STREAM } from "@hookledger/schemas";
import { eq, gt } from "drizzle-orm";
import type { Queryable } from "../store/database.ts";
import { events } from "../store/tables.ts";

const MAX_EVENTS_IN_FLIGHT = 2000;
const POLL_MS = 1000;

export interface Relay extends Service {
  wake(): void;
  stoppedBecause(): string | null;
}

/**
 * Copies event rows to `EVENTS`. Event n is published on condition that the stream ends at n − 1, so the stream
 * itself is the relay's cursor, and neither a crash, a second relay nor a rebuild announces anything twice.
 */
export function startRelay({ bus, logger }: ServiceContext, db: Queryable): Relay {
  let published: number | null = null;
  let diverged: string | null = null;

  /** Null while the books have not come as far as the stream, as in a rebuild. */
  async function findPlace(): Promise<number | null> {
    const head = await streamHead(bus, EVENTS_STREAM);
    if (head === 0) return head;
    const [row] = await db.select().from(events).where(eq(events.sequence, head));
    if (!row) return null;
    const message = await bus.admin.streams.getMessage(EVENTS_STREAM, { seq: head });
    diverged = message?.string() === row.body ? null : `event ${head} of ${EVENTS_STREAM} is not the one in the books`;
    if (diverged) throw new Error(diverged);
    return head;
  }

  const loop = startLoop({ doing: "relaying events", intervalMs: POLL_MS, logger }, async () => {
    const from = published ?? (await findPlace());
    if (from === null) return;
    published = null;
    const rows = await db
      .select()
      .from(events)
      .where(gt(events.sequence, from))
      .orderBy(events.sequence)
      .limit(MAX_EVENTS_IN_FLIGHT);
    await publishEvents(bus, rows);
    published = from + rows.length;
    if (rows.length === MAX_EVENTS_IN_FLIGHT) loop.wake();
  });

  return { wake: loop.wake, stop: loop.stop, stoppedBecause: () => diverged };
}

export async function publishEvents(bus: Bus, rows: EventRow[]): Promise<void> {
  const publish = ({ id, subject, body, sequence }: EventRow, withId: boolean): Promise<{ seq: number }> =>
    bus.jetstream.publish(subject, body, { ...(withId && { msgID: id }), expect: { lastSequence: sequence - 1 } });

  const acks = await Promise.allSettled(rows.map((row) => publish(row, true)));
  const first = acks.findIndex((ack, index) => ack.status === "rejected" || ack.value.seq !== rows[index]?.sequence);
  const ack = acks[first];
  if (!ack) return;
  if (ack.status === "rejected") throw ack.reason;
  // A cluster remembers the id of a publish that it refused, and then calls the retry a duplicate of nothing.
  await Promise.all(rows.slice(first).map((row) => publish(row, false)));
}
