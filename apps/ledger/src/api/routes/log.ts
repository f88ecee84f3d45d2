import { timeView } from "@hookledger/domain";
import { eventView, listQueries, type RecordView, recordView, stringifyWithUnits } from "@hookledger/schemas";
import { gt } from "drizzle-orm";
import { readPayload } from "../../fold/fold-payloads.ts";
import type { RecordRow } from "../../store/commit.ts";
import { events, records } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";
import { mapPage, matches, pageOf, readPage } from "../paging.ts";

export function logRoutes(api: Api, { db }: ApiContext): void {
  api.get(
    "/events",
    { schema: { summary: "List events", querystring: listQueries.events, response: { 200: pageOf(eventView) } } },
    async ({ query }) => {
      const where = [gt(events.sequence, query.after ?? 0)];
      const page = await readPage(db, { table: events, orderBy: [events.sequence], time: events.at, where }, query);
      return mapPage(page, ({ body }) => JSON.parse(body));
    },
  );

  api.get(
    "/records",
    {
      schema: {
        summary: "List the log's records, with what became of each",
        querystring: listQueries.records,
        response: { 200: pageOf(recordView) },
      },
    },
    async ({ query }) => {
      const { position, at, source, outcome } = records;
      const where = [gt(position, query.after ?? 0), matches(source, query.source), matches(outcome, query.outcome)];
      return mapPage(await readPage(db, { table: records, orderBy: [position], time: at, where }, query), viewRecord);
    },
  );
}

function viewRecord(row: RecordRow): RecordView {
  const { origin, facts, body } = readPayload(row.payload);
  return {
    position: row.position,
    id: row.id,
    at: timeView(row.at),
    origin: origin.kind === "delivery" ? origin.route : origin.kind,
    source: row.source,
    token: origin.kind === "request" ? origin.token : null,
    outcome: row.outcome,
    detail: row.detail,
    duplicate_of: row.duplicateOf,
    facts: JSON.parse(stringifyWithUnits(facts)),
    body: body.length > 0 ? new TextDecoder().decode(body) : null,
  };
}
