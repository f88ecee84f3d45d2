import { type Service, type ServiceContext, startLoop, streamHead } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import { and, lte, sql } from "drizzle-orm";
import type { Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { invoices } from "../store/tables.ts";
import { appendAsLedger } from "./own-records.ts";

const MAX_INVOICES_PER_RECORD = 1000;
const POLL_MS = 250;
/**
 * If a rule has thrown while expiring an invoice, the invoice stays due. Retrying it would fill the log with faults.
 */
const HAS_NO_FAULT = sql`not exists (select from faults where step = invoices.id and faults.status = 'open')`;

/** Appends `invoices.due` records for invoices whose time has run out, since the fold itself has no clock. */
export function startExpiry({ bus, logger }: ServiceContext, db: Queryable): Service {
  const now = sql.param(sql.placeholder("now"), invoices.dueAt);
  const findDue = db
    .select({ id: invoices.id })
    .from(invoices)
    .where(and(lte(invoices.dueAt, now), sql`status <> 'paid'`, HAS_NO_FAULT))
    .orderBy(invoices.dueAt)
    .limit(MAX_INVOICES_PER_RECORD)
    .prepare("due");
  // Books that are behind the log may show an invoice as open that the log has long since closed.
  let awaitedPosition: number | null = null;

  return startLoop({ doing: "expiring invoices", intervalMs: POLL_MS, logger }, async () => {
    awaitedPosition ??= await streamHead(bus, LOG_STREAM);
    if ((await readCheckpoint(db)).position < awaitedPosition) return;
    const due = await findDue.execute({ now: Date.now() });
    if (due.length === 0) return;
    const ids = due.map(({ id }) => id);
    awaitedPosition = await appendAsLedger(bus, { type: "invoices.due", ids });
  });
}
