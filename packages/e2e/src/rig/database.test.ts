import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { emptyPostgres } from "./database.fixture.ts";

test("each database is new and empty, also on a server that another test gave back", async () => {
  const earlier = await emptyPostgres();
  const sql = postgres(earlier.url);
  await sql.unsafe("create table only_here (); create role only_now").finally(() => sql.end());
  await earlier.stop();

  const later = await emptyPostgres();
  onTestFinished(later.stop);
  expect(new URL(later.url).port).toBe(new URL(earlier.url).port);
  for (const url of [later.url, await later.createDatabase()]) {
    const sql = postgres(url);
    onTestFinished(() => sql.end());
    expect(await sql`select to_regclass('only_here'), to_regrole('only_now')`.values()).toEqual([[null, null]]);
    await sql`create table only_here ()`;
  }
});
