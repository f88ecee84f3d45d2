import { type Bus, readMemos, writeMemos } from "@hookledger/runtime";
import { MEMOS } from "@hookledger/schemas";

/** How long a new process waits to hear whether the endpoint is disabled. A ledger that is away must not stop webhooks. */
const MAX_UNKNOWN_MS = 5000;

/** An endpoint that answers 410 is disabled, until an operator resends to it. Its events wait in `EVENTS` meanwhile. */
export interface EndpointSwitch {
  maySend(): boolean;
  isDisabled(): boolean;
  disable(): Promise<void>;
  /** Learns what an operator or another notifier has done. */
  refresh(): Promise<void>;
}

export function switchOf(bus: Bus, endpoint: string): EndpointSwitch {
  let unknownUntil = Date.now() + MAX_UNKNOWN_MS;
  let isDisabled = false;
  let lastRead: string | undefined;

  return {
    maySend: () => !isDisabled && Date.now() >= unknownUntil,
    isDisabled: () => isDisabled,
    disable() {
      isDisabled = true;
      return writeMemos(bus, "notifier", MEMOS.endpointSwitches, [[endpoint, { disabled: true, at: Date.now() }]]);
    },
    async refresh() {
      const memo = (await readMemos(bus, MEMOS.endpointSwitches)).get(endpoint);
      // Only a change counts, since the books may not yet have what `disable` has just written.
      const read = JSON.stringify(memo);
      if (memo && read !== lastRead) isDisabled = memo.disabled;
      lastRead = read;
      unknownUntil = 0;
    },
  };
}
