import { entryView } from "@hookledger/domain";
import { type EntryView, entryView as entry, listQueries, MAX_PAGE_SIZE, type Page } from "@hookledger/schemas";
import { eq, or } from "drizzle-orm";
import { journal } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";
import { sendCsv } from "../csv.ts";
import { allPages, mapPage, type Paging, pageOf, readPage } from "../paging.ts";

export function journalRoutes(api: Api, { db }: ApiContext): void {
  api.get(
    "/journal",
    {
      schema: {
        summary: "List entries",
        description: "With `format=csv`, every entry that matches comes as one file.",
        querystring: listQueries.journal,
        response: { 200: pageOf(entry) },
      },
    },
    async ({ query }, reply) => {
      const { account } = query;
      const where = [account === undefined ? undefined : or(eq(journal.debit, account), eq(journal.credit, account))];
      const read = async (paging: Paging): Promise<Page<EntryView>> =>
        mapPage(
          await readPage(db, { table: journal, orderBy: [journal.number], time: journal.at, where }, paging),
          entryView,
        );
      if (query.format === "json") return read(query);
      return sendCsv(
        reply,
        "journal",
        Object.keys(entry.shape),
        allPages((cursor) => read({ ...query, limit: MAX_PAGE_SIZE, cursor })),
      );
    },
  );
}
