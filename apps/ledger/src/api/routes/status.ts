import { sinceOf, timeView } from "@hookledger/domain";
import { streamHead } from "@hookledger/runtime";
import { EVENTS_STREAM, LOG_STREAM, type SourceSettings, type StatusView, statusView } from "@hookledger/schemas";
import { desc, eq } from "drizzle-orm";
import { readCheckpoint } from "../../store/load.ts";
import { records } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";

export function statusRoutes(api: Api, context: ApiContext): void {
  api.get(
    "/status",
    { schema: { summary: "How every part is doing", response: { 200: statusView } } },
    ({ caller, role }) => readStatus(context, { name: caller, role }),
  );
}

async function readStatus(context: ApiContext, caller: StatusView["caller"]): Promise<StatusView> {
  const { bus, db, progress } = context;
  const { current } = progress.settings();
  // The checkpoint is read first, so that it is never ahead of the head beside it.
  const checkpoint = await readCheckpoint(db);
  const [head, published, sources, alerts] = await Promise.all([
    streamHead(bus, LOG_STREAM).catch(() => null),
    streamHead(bus, EVENTS_STREAM).catch(() => null),
    Promise.all(current.sources.map((source) => sourceStatus(context, source))),
    context.monitor.alerts(),
  ]);
  const reports = context.reports();
  const heads = reports.flatMap((report) => report.heads ?? []).sort((a, b) => b.head - a.head);

  return {
    log: { head, applied: checkpoint.position },
    journal: { entries: checkpoint.entries, hash: checkpoint.journalHash },
    events: { head: checkpoint.events, published },
    chains: current.networks.map(({ id, chain, environment }) => {
      const seen = heads.find(({ network }) => network === id);
      const [head, finalized] = [seen?.head ?? null, seen?.finalized ?? null];
      const scanned = reports.find((report) => report.scanned?.[id] !== undefined)?.scanned?.[id] ?? null;
      return {
        name: chain,
        network: id,
        environment,
        head,
        finalized,
        scanned,
        head_moved_at: timeView(seen?.movedAt ?? null),
      };
    }),
    sources,
    services: reports.map(({ service, instance, at }) => ({ name: service, instance, seen_at: timeView(at) })),
    alerts,
    refusals: reports
      .flatMap(({ refusals = [] }) => refusals)
      .sort((a, b) => b.at - a.at)
      .map((refusal) => ({ ...refusal, at: timeView(refusal.at) })),
    caller,
    sandbox: context.payInSandbox !== undefined,
  };
}

async function sourceStatus(context: ApiContext, source: SourceSettings): Promise<StatusView["sources"][number]> {
  const { name, provider } = source;
  const check = context
    .reports()
    .flatMap(({ checks = [] }) => checks)
    .find((each) => each.source === name);
  const [last] = await context.db
    .select({ at: records.at })
    .from(records)
    .where(eq(records.source, name))
    .orderBy(desc(records.position))
    .limit(1);
  return {
    name,
    provider,
    since: timeView(sinceOf(context.progress.settings(), source)),
    reconciled_at: timeView(check?.checkedAt ?? null),
    requests: check?.requests ?? null,
    last_delivery_at: timeView(last?.at ?? null),
    signature_failures: context.reports().reduce((total, report) => total + (report.signatureFailures?.[name] ?? 0), 0),
  };
}
