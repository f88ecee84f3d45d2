import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { emptyPostgres } from "./database.fixture.ts";

test("each database is new and empty, also on a server that another test gave back", async () => {
  const earlier = await emptyPostgres();
  const sql = postgres(earlier.url);
  await sql`create table only_here ()`.finally(() => sql.end());
  await earlier.stop();

  const later = await emptyPostgres();
  onTestFinished(later.stop);
  expect(new URL(later.url).port).toBe(new URL(earlier.url).port);
  for (const url of [later.url, await later.createDatabase()]) {
    const sql = postgres(url);
    await sql`create table only_here ()`.finally(() => sql.end());
  }
});
