import { FAMILIES } from "@hookledger/chains/address";
import type { SettingsRow } from "@hookledger/domain";
import { type Alert, type FailureMemo, MEMOS, type Network, type OrderAlert } from "@hookledger/schemas";
import { and, count, desc, eq, gt, inArray, isNotNull, lt, max, min, not, or, type SQL, sql } from "drizzle-orm";
import { AWAITS_TRANSLATION } from "../admin/retranslate.ts";
import { IS_OPEN_UNEXPLAINED } from "../audit/findings.ts";
import type { Queryable } from "../store/database.ts";
import { faults, invoices, memos, payments, records, reviews } from "../store/tables.ts";
import { lowPools } from "./low-pools.ts";
import { spendingAlerts } from "./spending.ts";

const REVERSAL_SHOWN_MS = 24 * 3_600_000;

export interface BookLimits {
  /**
   * How long an invoice may stay processing, or a payment confirming. Bitcoin gets two hours more, since its blocks are
   * slow.
   */
  stuckAfterMs: number;
  /** A pool with fewer free addresses is low. */
  poolLow: number;
  /** The endpoints that the configuration has. The failures of one that was removed raise no alert. */
  endpoints: string[];
}

/** The alerts that are found by querying Postgres. */
export async function alertsFromBooks(db: Queryable, settings: SettingsRow, limits: BookLimits): Promise<Alert[]> {
  const { networks } = settings.current;
  return (
    await Promise.all([
      stuckInvoices(db, networks, limits),
      stuckPayments(db, networks, limits),
      unreadableDeliveries(db),
      openFaults(db),
      reversedPayments(db),
      orderAlerts(db),
      unexplainedReviews(db),
      failingEndpoints(db, limits),
      spendingAlerts(db, settings),
      lowPools(db, settings, limits.poolLow),
    ])
  ).flat();
}

/** The wait counts from an invoice's last change, since a customer may take any time to begin paying. */
function stuckInvoices(db: Queryable, networks: Network[], { stuckAfterMs }: BookLimits): Promise<Alert[]> {
  const where = eq(invoices.status, "processing");
  return findStuck(db, networks, stuckAfterMs, { name: "invoices_stuck", table: invoices, where });
}

/** A payment that an invoice expects keeps that invoice processing, and is reported with it. */
function stuckPayments(db: Queryable, networks: Network[], { stuckAfterMs }: BookLimits): Promise<Alert[]> {
  const where = and(eq(payments.status, "confirming"), eq(payments.expected, false));
  return findStuck(db, networks, stuckAfterMs, { name: "payments_stuck", table: payments, where });
}

/**
 * Alerts on the rows that match `where` and have not changed for too long: one alert for each chain or source, and one
 * for checkout invoices.
 */
async function findStuck(
  db: Queryable,
  networks: Network[],
  stuckAfterMs: number,
  { name, table, where }: { name: Alert["name"]; table: typeof invoices | typeof payments; where: SQL | undefined },
): Promise<Alert[]> {
  const before = Date.now() - stuckAfterMs;
  // A checkout invoice has no chain of its own, so the chains of its pending payments count.
  const awaits = (network: string): SQL =>
    table === payments
      ? eq(payments.network, network)
      : sql`(${invoices.network} = ${network} or exists (select from ${payments} where ${and(
          eq(payments.invoiceId, invoices.id),
          eq(payments.network, network),
          inArray(payments.status, ["detected", "confirming"]),
        )}))`;
  const bySlack = networks
    .filter(({ family }) => FAMILIES[family].hasSlowBlocks)
    .map(({ id, slackMs: extraWaitMs }) => or(not(awaits(id)), lt(records.at, before - extraWaitMs)));
  const subject = sql<string>`coalesce(${table.chain}, ${table.source}, ${table.network})`;
  const rows = await db
    .select({ subject, total: count(), example: min(table.id) })
    .from(table)
    .innerJoin(records, eq(records.position, sql`(${table.trail} ->> -1)::bigint`))
    .where(and(where, lt(table.createdAt, before), lt(records.at, before), ...bySlack))
    .groupBy(subject);
  return rows.map(({ subject, total, example }) => ({ name, subject, detail: `${total}, such as ${example}` }));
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

async function openFaults(db: Queryable): Promise<Alert[]> {
  const [found] = await db
    .select({ total: count(), first: min(faults.position), error: min(faults.error) })
    .from(faults)
    .where(sql`status = 'open'`);
  if (!found?.total) return [];
  const detail = `${found.total} skipped, from record ${found.first} on (${found.error}): upgrade, and run hookledger retranslate`;
  return [{ name: "rule_faulted", subject: null, detail }];
}

async function reversedPayments(db: Queryable): Promise<Alert[]> {
  const rows = await db
    .select({ chain: payments.chain, total: count(), named: count(payments.txid) })
    .from(payments)
    .where(and(eq(payments.status, "reversed"), gt(payments.reversedAt, Date.now() - REVERSAL_SHOWN_MS)))
    .groupBy(payments.chain);
  return rows.map(({ chain, total, named }) => ({
    name: "payment_reversed",
    subject: chain,
    detail: `${total} in the last 24 hours${named === total ? ", and not mined again" : ". If one that has no txid is mined again, it appears as a new payment"}`,
  }));
}

async function unexplainedReviews(db: Queryable): Promise<Alert[]> {
  const rows = await db
    .select({ chain: reviews.chain, total: count(), example: min(reviews.id) })
    .from(reviews)
    .where(IS_OPEN_UNEXPLAINED)
    .groupBy(reviews.chain);
  return rows.map(({ chain, total, example }) => ({
    name: "books_differ",
    subject: chain,
    detail: `open unexplained reviews: ${total}, such as ${example}`,
  }));
}

/** A first failure with a retry pending raises no alert. */
async function failingEndpoints(db: Queryable, { endpoints }: BookLimits): Promise<Alert[]> {
  const { scope } = MEMOS.webhookFailures;
  // Other kinds of memo need not be JSON, and Postgres may cast a row before it has filtered it.
  const failure = sql`(case when ${memos.scope} = ${scope} then ${memos.value} end)::jsonb`;
  const field = (name: keyof FailureMemo): SQL<string> => sql`(${failure} ->> ${name}::text)`;
  const lasting = sql`(${field("attempts")}::int > 1 or ${field("retry_at")} is null)`;
  const rows = await db
    .select({ endpoint: field("endpoint").as("endpoint"), total: count(), error: max(field("error")) })
    .from(memos)
    .where(and(eq(memos.scope, scope), isNotNull(memos.value), lasting, inArray(field("endpoint"), endpoints)))
    .groupBy(sql`endpoint`);
  return rows.map(({ endpoint, total, error }) => ({
    name: "endpoint_failing",
    subject: endpoint,
    detail: `${total} not delivered: ${error}`,
  }));
}

/** Each alert is a Prometheus series, so their number is limited. Further ones show as these are cleared. */
const MAX_ORDER_ALERTS = 200;

const ORDER_ALERT_CAUSES: Record<OrderAlert, string> = {
  order_reversed: "was paid and is no longer, but the shop may still show the order as paid",
  order_money_stranded: "has money, but the shop follows only the order's newer invoice",
};

/** The alerts that the fold has raised about stores' orders, and that no operator has cleared. */
async function orderAlerts(db: Queryable): Promise<Alert[]> {
  const raised = and(eq(memos.scope, MEMOS.orderAlerts.scope), isNotNull(memos.value));
  // Descending order puts `order_reversed`, which matters most, first.
  const rows = await db.select().from(memos).where(raised).orderBy(desc(memos.key)).limit(MAX_ORDER_ALERTS);
  return rows.map(({ key, value: invoiceId }) => {
    const { alert, reference } = MEMOS.orderAlerts.key.decode(key);
    const detail = `${invoiceId} of ${reference} ${ORDER_ALERT_CAUSES[alert]}: correct the order there, and then use hookledger orders clear`;
    return { name: alert, subject: reference, detail };
  });
}
