import type { Alert } from "@hookledger/schemas";
import { count, gt, max } from "drizzle-orm";
import { AWAITS_TRANSLATION } from "./admin/retranslate.ts";
import type { Queryable } from "./store/database.ts";
import { payments, records } from "./store/tables.ts";

const REVERSAL_SHOWN_MS = 24 * 3_600_000;

/** The alerts that the books themselves give reason for. */
export async function alertsFromBooks(db: Queryable): Promise<Alert[]> {
  return (await Promise.all([unreadableDeliveries(db), reversedPayments(db)])).flat();
}

async function unreadableDeliveries(db: Queryable): Promise<Alert[]> {
  const rows = await db
    .select({ source: records.source, total: count(), last: max(records.position) })
    .from(records)
    .where(AWAITS_TRANSLATION)
    .groupBy(records.source);
  return rows.map(({ source, total, last }) => ({
    name: "unreadable_deliveries",
    subject: source,
    detail: `${total} so far; the latest is record ${last}`,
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
