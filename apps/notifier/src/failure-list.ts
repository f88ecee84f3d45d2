import { type Bus, readMemos, writeMemos } from "@hookledger/runtime";
import { type LedgerEvent, WEBHOOK_FAILURES_SCOPE, type WebhookFailure, webhookFailureKey } from "@hookledger/schemas";

/** One endpoint's part of the list of failures that the API shows. */
export interface FailureList {
  /** Puts an event on the list, or with null takes it off. This needs only the log. */
  set(event: LedgerEvent, failure: Pick<WebhookFailure, "attempts" | "error" | "retry_at"> | null): Promise<void>;
  /** Asks the ledger what was listed before this process started. */
  recall(): Promise<void>;
  /** True of every event until the ledger has answered. */
  mayHold(event: LedgerEvent): boolean;
}

export function failureListOf(bus: Bus, endpoint: string): FailureList {
  const sequences = new Set<number>();
  let isRecalled = false;

  return {
    set({ sequence, id, type }, failure) {
      if (failure) sequences.add(sequence);
      else sequences.delete(sequence);
      const entry: WebhookFailure | null = failure && {
        endpoint,
        sequence,
        event_id: id,
        type,
        failed_at: new Date().toISOString(),
        ...failure,
      };
      const memo = { key: webhookFailureKey(endpoint, sequence), value: entry && JSON.stringify(entry) };
      return writeMemos(bus, "notifier", WEBHOOK_FAILURES_SCOPE, [memo]);
    },
    async recall() {
      for (const value of (await readMemos(bus, WEBHOOK_FAILURES_SCOPE)).values()) {
        const failure: WebhookFailure = JSON.parse(value);
        if (failure.endpoint === endpoint) sequences.add(failure.sequence);
      }
      isRecalled = true;
    },
    mayHold: ({ sequence }) => !isRecalled || sequences.has(sequence),
  };
}
