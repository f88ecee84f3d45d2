import type { Alert } from "@hookledger/schemas";
import { and, count, eq, gt, max, or } from "drizzle-orm";
import type { Queryable } from "./store/database.ts";
import { payments, records } from "./store/tables.ts";

const DAY_MS = 24 * 3_600_000;
const UNREADABLE_SHOWN_MS = 7 * DAY_MS;
const REVERSAL_SHOWN_MS = DAY_MS;

/** The alerts that the books themselves give reason for. */
export async function alertsFromBooks(db: Queryable): Promise<Alert[]> {
  return (await Promise.all([unreadableDeliveries(db), reversedPayments(db)])).flat();
}

async function unreadableDeliveries(db: Queryable): Promise<Alert[]> {
  // Bytes that are no record at all have no time, and never age out.
  const recent = or(gt(records.at, Date.now() - UNREADABLE_SHOWN_MS), eq(records.at, 0));
  const rows = await db
    .select({ source: records.source, total: count(), last: max(records.position) })
    .from(records)
    .where(and(eq(records.outcome, "unreadable"), recent))
    .groupBy(records.source);
  return rows.map(({ source, total, last }) => ({
    name: "unreadable_deliveries",
    subject: source,
    detail: `${total} in the last 7 days; the latest is record ${last}`,
  }));
}

async function reversedPayments(db: Queryable): Promise<Alert[]> {
  const rows = await db
    .select({ chain: payments.chain, total: count() })
    .from(payments)
    .where(gt(payments.reversedAt, Date.now() - REVERSAL_SHOWN_MS))
    .groupBy(payments.chain);
  return rows.map(({ chain, total }) => ({
    name: "payment_reversed",
    subject: chain,
    detail: `${total} in the last 24 hours`,
  }));
}
