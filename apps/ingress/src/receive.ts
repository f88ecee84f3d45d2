import { type Delivery, deliveryRecord, type Source, type Verdict } from "@hookledger/providers";
import { appendRecord, type Bus, describeError } from "@hookledger/runtime";

/** What became of a delivery. Its fields are those of its log line. */
export type Receipt = Stored | TurnedAway;

interface Stored {
  outcome: "accepted" | "duplicate";
  status: 200;
  verification: "valid";
  delivery: string;
  /** Where the log has it, or has the first copy of it. */
  position: number;
  /** Why it is stored without facts. */
  problem?: string;
}

export interface TurnedAway {
  outcome: "refused" | "unavailable";
  status: number;
  verification: Verdict["result"] | "not_checked";
  /** Set once a record has been made. */
  delivery?: string;
  /** For the sender as well as the log. */
  reason: string;
  /** For the log alone. */
  error?: string;
}

/** Verifies a delivery and appends it. The status is 200 only once the log has the record. */
export async function receive(bus: Bus, source: Source, delivery: Delivery): Promise<Receipt> {
  const verdict = source.verify(delivery);
  if (verdict.result !== "valid") {
    const status = verdict.result === "unverifiable" ? 400 : 401;
    return { outcome: "refused", status, verification: verdict.result, reason: verdict.reason };
  }

  const record = deliveryRecord(source, delivery.body, "webhook", delivery.at);
  try {
    const { position, duplicate } = await appendRecord(bus, record);
    return {
      outcome: duplicate ? "duplicate" : "accepted",
      status: 200,
      verification: "valid",
      delivery: record.id,
      position,
      problem: record.problem ?? undefined,
    };
  } catch (error) {
    return {
      outcome: "unavailable",
      status: 503,
      verification: "valid",
      delivery: record.id,
      reason: "the log can't store this delivery now: send it again",
      error: describeError(error),
    };
  }
}
