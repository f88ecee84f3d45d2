import { type Bus, readMemos, streamHead, writeMemos } from "@hookledger/runtime";
import { EVENTS_STREAM, type LedgerEvent, MEMOS } from "@hookledger/schemas";
import { AckPolicy, type Consumer, DeliverPolicy, JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import type { Recipient } from "./recipient.ts";

export const ACK_WAIT_MS = 10_000;

/**
 * An endpoint's position in `EVENTS`. Its durable consumer holds the position, and a memo backs it up in case that is
 * lost.
 */
export interface EndpointCursor {
  open(): Promise<{ consumer: Consumer; firstSequence: number }>;
  save(): Promise<void>;
  position(): Promise<ConsumerPosition>;
  /** Keeps JetStream from delivering an event again, once the endpoint has taken it by a resend. */
  cancelRetry(sequence: number): Promise<void>;
}

export function cursorOf(bus: Bus, { name: endpoint, owedAfter }: Recipient): EndpointCursor {
  const name = `notifier-${endpoint}`;
  let headAtStart: number | null = null;
  let saved = 0;
  /** A new consumer can be made only once a ledger answers. Until then there is nothing to save or measure. */
  let hasOpened = false;

  async function remember(sequence: number): Promise<void> {
    await writeMemos(bus, "notifier", MEMOS.webhookCursors, [[endpoint, sequence]]);
    saved = sequence;
  }

  async function create(): Promise<Consumer> {
    // The head is read first, so that a new endpoint also gets the events that are published while the ledger is asked.
    headAtStart ??= await streamHead(bus, EVENTS_STREAM);
    const done = (await readMemos(bus, MEMOS.webhookCursors)).get(endpoint) ?? (await owedAfter?.()) ?? headAtStart;
    await remember(done);
    await bus.admin.consumers.add(EVENTS_STREAM, {
      durable_name: name,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: done + 1,
      ack_policy: AckPolicy.Explicit,
      ack_wait: ACK_WAIT_MS * 1_000_000,
      // Events that wait for a retry must not hold up new ones.
      max_ack_pending: -1,
    });
    return bus.jetstream.consumers.get(EVENTS_STREAM, name);
  }

  return {
    async open() {
      const consumer = await bus.jetstream.consumers.get(EVENTS_STREAM, name).catch((error) => {
        if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound) return create();
        throw error;
      });
      const firstSequence = (await consumer.info(true)).config.opt_start_seq ?? 1;
      saved = Math.max(saved, firstSequence - 1);
      hasOpened = true;
      return { consumer, firstSequence };
    },
    async save() {
      if (!hasOpened) return;
      const done = (await bus.admin.consumers.info(EVENTS_STREAM, name)).ack_floor.stream_seq;
      if (done <= saved) return;
      // Don't save the position of a message that the ledger didn't publish. A restore discards it, and gives its
      // sequence to a real event that must still be sent.
      const last = await bus.admin.streams.getMessage(EVENTS_STREAM, { seq: done });
      if (last?.json<Partial<LedgerEvent>>().sequence === done) await remember(done);
    },
    async position() {
      if (!hasOpened) return { delivered: 0, waiting: 0 };
      const { delivered, num_pending } = await bus.admin.consumers.info(EVENTS_STREAM, name);
      return { delivered: delivered.stream_seq, waiting: num_pending };
    },
    async cancelRetry(sequence) {
      // Another notifier may have received the message, days ago, so its ack subject is built by hand. After the
      // consumer's name come the delivery count, stream sequence, consumer sequence, timestamp and pending count. The
      // server uses only the stream sequence to find the message.
      await bus.nats.request(`$JS.ACK.${EVENTS_STREAM}.${name}.1.${sequence}.1.0.0`, "+ACK", { timeout: ACK_WAIT_MS });
    },
  };
}

/** Beyond this many samples, new ones are merged into the last. That can overstate the lag, but never understate it. */
const MAX_SAMPLES = 3600;

/** How far an endpoint's consumer has read `EVENTS`, and how many events lie beyond that. */
export interface ConsumerPosition {
  delivered: number;
  waiting: number;
}

/** Returns a function that takes a sample, and tells how long the oldest event has waited for its first attempt. */
export function watchLag(): (position: ConsumerPosition, now: number) => number {
  let samples: { at: number; head: number }[] = [];
  return ({ delivered, waiting }, now) => {
    const head = delivered + waiting;
    samples = waiting === 0 ? [] : samples.filter((sample) => sample.head > delivered);
    const last = samples.at(-1);
    if (last && samples.length >= MAX_SAMPLES) last.head = head;
    else if (head > (last?.head ?? delivered)) samples.push({ at: now, head });
    return now - (samples[0]?.at ?? now);
  };
}
