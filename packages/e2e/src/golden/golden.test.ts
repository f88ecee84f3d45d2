import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { prepareDeployment } from "../rig/deployment.fixture.ts";
import { goldenPath, readGoldenText } from "./golden-files.fixture.ts";
import { expectSameEvents } from "./kept-books.fixture.ts";

// Backups from before the first release. books.json has the books that were made of each, and NAME.events.gz its events.
// If a change of the rules fails here, it would alter users' past: make it take effect from a settings record on.

const BOOKS = JSON.parse(readFileSync(goldenPath("books.json"), "utf8"));

test.each(Object.keys(BOOKS))("%s opens to the same books", async (name) => {
  const { eventsHash, ...expected } = BOOKS[name];
  const written = readGoldenText(name.replace(".log.", ".events."));
  expect(createHash("sha256").update(written).digest("hex")).toBe(eventsHash);

  const { configure, run, sql, published, stop } = await prepareDeployment();
  onTestFinished(stop);
  await configure({});
  expect(await run("log", "import", goldenPath(name))).toMatchObject({ code: 0 });

  // An import may append records of its own, so only the file's are counted.
  const recordsInFile = Object.keys(expected)
    .filter((what) => what.startsWith("records "))
    .reduce((sum, what) => sum + expected[what], 0);
  const counts = await sql`
    select 'records ' || outcome as what, count(*)::int from records where position <= ${recordsInFile} group by 1
    union all select 'invoices ' || status, count(*)::int from invoices group by 1
    union all select 'payments ' || status, count(*)::int from payments group by 1
    union all select 'transfers ' || status, count(*)::int from transfers group by 1
    union all select 'reviews ' || status, count(*)::int from reviews group by 1 order by 1`;
  expect({
    journalHash: (await sql`select journal_hash from checkpoint`)[0].journal_hash,
    ...Object.fromEntries(counts.map(({ what, count }) => [what, count])),
  }).toEqual(expected);
  expectSameEvents(
    await published(),
    written.split("\n").map((line) => JSON.parse(line)),
  );
});
