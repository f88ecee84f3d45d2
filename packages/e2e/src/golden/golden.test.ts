import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { prepareDeployment } from "../rig/deployment.fixture.ts";

// Logs that an earlier version wrote, and the books that it made of them. If a change of the rules fails here, it would
// alter users' past: make it take effect from a settings record on. Add a log for each new format, and change none.

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const BOOKS = JSON.parse(readFileSync(here("books.json"), "utf8"));

test.each(readdirSync(here(".")).filter((name) => name.endsWith(".log.gz")))(
  "%s opens to the same books",
  async (name) => {
    const { run, sql, stop } = await prepareDeployment().then(async (deployment) => {
      await deployment.configure({});
      return deployment;
    });
    onTestFinished(stop);
    expect(await run("log", "import", here(name))).toMatchObject({ code: 0 });

    const events = (await sql`select body from events order by sequence`).map(({ body }) => body);
    const counts = await sql`
    select 'records ' || outcome as what, count(*)::int from records group by 1
    union all select 'invoices ' || status, count(*)::int from invoices group by 1
    union all select 'payments ' || status, count(*)::int from payments group by 1
    union all select 'transfers ' || status, count(*)::int from transfers group by 1
    union all select 'reviews ' || status, count(*)::int from reviews group by 1 order by 1`;
    const books = {
      journalHash: (await sql`select journal_hash from checkpoint`)[0].journal_hash,
      eventsHash: createHash("sha256").update(events.join("\n")).digest("hex"),
      ...Object.fromEntries(counts.map(({ what, count }) => [what, count])),
    };
    expect(books).toEqual(BOOKS[name]);
  },
);
