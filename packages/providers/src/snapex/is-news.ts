import { type HostedStage, isAhead, isPending, type JsonObject } from "@hookledger/schemas";
import { readWord } from "../body/names.ts";
import { readTime } from "../body/time.ts";
import { madeBy } from "./invoices.ts";
import { hasReceived } from "./received.ts";
import { STAGE_OF_STATUS } from "./translate.ts";

export interface Knowledge {
  /** Its stage in the books. Undefined if it is paid there, or has never been heard of. */
  known: HostedStage | undefined;
  since: number;
  /** All that was paid before this is in the log. */
  settledUntil: number;
}

/** Whether an invoice that was read from the API is worth a record. */
export function isNews(invoice: JsonObject, { known, since, settledUntil }: Knowledge): boolean {
  const stage = STAGE_OF_STATUS.get(readWord(invoice.status));
  const paidAt = readTime(invoice.paid_at);
  if (stage === "paid" && paidAt !== null && paidAt < since) return false;
  if (known) return !stage || isAhead(stage, known) || (stage === "expired" && hasReceived(invoice));

  const madeAt = madeBy(invoice);
  if (stage === "paid") {
    // One with no time at all may be years old, and booking it would ship its order again.
    return paidAt === null ? (madeAt ?? -1) >= since : Math.max(paidAt, madeAt ?? 0) >= settledUntil;
  }
  return (stage !== undefined && isPending(stage)) || (readTime(invoice.expires_at) ?? madeAt ?? -1) >= since;
}
