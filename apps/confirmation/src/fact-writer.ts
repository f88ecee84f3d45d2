import { appendRecord, createRecord, type ServiceContext, startLoop } from "@hookledger/runtime";
import { type Fact, type LogRecord, MAX_RECORD_BYTES, stringifyWithUnits } from "@hookledger/schemas";

/** What is left of a record once its own fields are written. Chain facts are ASCII, so a character is a byte. */
export const MAX_FACTS_BYTES = MAX_RECORD_BYTES - 1000;
/** The fold takes a record whole, and a few hundred bytes of one can be a payment, so writes share only small ones. */
const MAX_SHARED_BYTES = 32 * 1024;
const MAX_QUEUED_BYTES = 8_000_000;
const IDLE_MS = 60_000;

export interface FactWriter {
  /** Facts reach the log in the order in which they are written, however long it is away. One call's share a record. */
  write(...facts: Fact[]): void;
  /** Nothing more should be looked up until the log has caught up. */
  isFull(): boolean;
  stop(): Promise<void>;
}

/** A lone fact leaves at once, and those that arrive meanwhile share the next record. */
export function startFactWriter({ bus, logger }: ServiceContext): FactWriter {
  const queue: { facts: Fact[]; bytes: number }[] = [];
  let queuedBytes = 0;
  // Sent again as it is, so that JetStream knows it by its id if only the acknowledgement was lost.
  let unacknowledged: LogRecord | null = null;

  function takeRecord(): LogRecord {
    let count = 0;
    let total = 0;
    for (const { bytes } of queue) {
      if (count > 0 && total + bytes > MAX_SHARED_BYTES) break;
      total += bytes;
      count++;
    }
    queuedBytes -= total;
    const facts = queue.splice(0, count).flatMap((written) => written.facts);
    return createRecord({ kind: "service", service: "confirmation" }, facts);
  }

  async function flush(): Promise<void> {
    while (unacknowledged || queue.length > 0) {
      unacknowledged ??= takeRecord();
      await appendRecord(bus, unacknowledged);
      unacknowledged = null;
    }
  }

  const loop = startLoop({ doing: "appending chain facts", intervalMs: IDLE_MS, logger }, flush);
  return {
    write(...facts) {
      const bytes = stringifyWithUnits(facts).length;
      queue.push({ facts, bytes });
      queuedBytes += bytes;
      loop.wake();
    },
    isFull: () => queuedBytes > MAX_QUEUED_BYTES,
    async stop() {
      await loop.stop();
      // What the log can't take now stays open in the ledger, and is looked at again after the next start.
      await flush().catch(() => {});
    },
  };
}
