import { type Alert, WEBHOOK_FAILURES_SCOPE } from "@hookledger/schemas";
import { and, count, eq, gt, isNotNull, max, sql } from "drizzle-orm";
import { AWAITS_TRANSLATION } from "./admin/retranslate.ts";
import type { Queryable } from "./store/database.ts";
import { memos, payments, records } from "./store/tables.ts";

/** Longer than the longest gap between two attempts. */
const WEBHOOK_FAILURE_SHOWN_MS = 48 * 3_600_000;
const REVERSAL_SHOWN_MS = 24 * 3_600_000;

/** The alerts that the books themselves give reason for. */
export async function alertsFromBooks(db: Queryable): Promise<Alert[]> {
  return (await Promise.all([unreadableDeliveries(db), reversedPayments(db), failingEndpoints(db)])).flat();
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

/** One failure that the next attempt will mend is no cause for alarm. */
async function failingEndpoints(db: Queryable): Promise<Alert[]> {
  const failure = sql`(case when ${memos.scope} = ${WEBHOOK_FAILURES_SCOPE} then ${memos.value} end)::jsonb`;
  const endpoint = sql<string>`split_part(${memos.key}, '/', 1)`;
  const lasting = sql`((${failure} ->> 'attempts')::int > 1 or ${failure} ->> 'retry_at' is null)`;
  const recent = sql`${failure} ->> 'failed_at' > ${new Date(Date.now() - WEBHOOK_FAILURE_SHOWN_MS).toISOString()}`;
  const rows = await db
    .select({ endpoint, total: count(), error: sql<string>`max(${failure} ->> 'error')` })
    .from(memos)
    .where(and(eq(memos.scope, WEBHOOK_FAILURES_SCOPE), isNotNull(memos.value), lasting, recent))
    .groupBy(endpoint);
  return rows.map(({ endpoint, total, error }) => ({
    name: "endpoint_failing",
    subject: endpoint,
    detail: `${total} not delivered: ${error}`,
  }));
}
