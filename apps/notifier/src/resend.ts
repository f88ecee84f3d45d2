import { askLedger, writeMemos } from "@hookledger/runtime";
import { decodeMemo, EVENTS_STREAM, type FailureMemo, type LedgerEvent, MEMOS } from "@hookledger/schemas";
import { post, type Sender } from "./attempt.ts";

const MAX_RESENDS_AT_ONCE = 16;

/** Returns a step that makes one more attempt at each failure that an operator has asked for. */
export function resender(sender: Sender): (stopping: AbortSignal) => Promise<void> {
  const { bus, endpoint } = sender;
  const requests = MEMOS.webhookResends.of({ endpoint: endpoint.name });
  // The books may list a request for a moment after it has been answered.
  let answered = new Set<string>();

  async function resend({ sequence, attempts, retry_at }: FailureMemo): Promise<void> {
    const message = await bus.admin.streams.getMessage(EVENTS_STREAM, { seq: sequence });
    // While a restore is under way the event may be missing. It stays on the list, and can be asked for again.
    if (message) {
      const event = message.json<LedgerEvent>();
      const failure = await post(sender, event, message.string());
      await sender.failures.set(event, failure && { attempts: attempts + 1, error: failure.message, retry_at });
    }
    await writeMemos(bus, "notifier", requests, [[{ endpoint: endpoint.name, sequence }, null]]);
  }

  return async (stopping) => {
    const { rows } = await askLedger(bus, "memos", { scope: requests.scope, after: null });
    const waiting = rows.filter(({ value }) => !answered.has(value));
    answered = new Set(rows.map(({ value }) => value).filter((value) => answered.has(value)));
    while (waiting.length > 0 && !stopping.aborted) {
      const some = waiting.splice(0, MAX_RESENDS_AT_ONCE);
      await Promise.all(some.map((row) => resend(decodeMemo(requests, row)).then(() => answered.add(row.value))));
    }
  };
}
