import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { booksOf, payMany } from "../rig/books.fixture.ts";
import { run } from "../rig/command.fixture.ts";
import { prepareHostedShop } from "../rig/hosted-shop.fixture.ts";

let older;
let newer;
beforeAll(async () => {
  [older, newer] = await Promise.all([prepareHostedShop(), prepareHostedShop()]);
  for (const [name, shop] of Object.entries({ older, newer })) {
    await shop.start(["ledger", "ingress"]);
    await payMany(shop, name, 3);
    await shop.settled();
  }
});
afterAll(() => Promise.all([older.stop(), newer.stop()]));

test("an export writes over an earlier one of the same log, and over no other file", async () => {
  const backup = join(older.dir, "backup.log.gz");
  expect((await older.run("log", "export", backup)).code).toBe(0);
  expect((await older.run("log", "export", backup)).code).toBe(0);

  for (const file of [backup, newer.configFile]) {
    const before = await readFile(file);
    const refusal = { code: 1, stderr: expect.stringContaining("not an earlier export of this log") };
    expect(await newer.run("log", "export", file)).toMatchObject(refusal);
    expect(await readFile(file)).toEqual(before);
  }
});

test("a restore from another deployment's database changes neither, even if that database is the older", async () => {
  const before = await Promise.all([older, newer].map(booksOf));
  const env = { NATS_URL: newer.env.NATS_URL, DATABASE_URL: older.env.DATABASE_URL };
  expect(await run(["restore", "--config", newer.configFile], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("belong to one deployment"),
  });

  expect(await Promise.all([older, newer].map(booksOf))).toEqual(before);
  expect(await older.sql`select from salvaged`).toHaveLength(0);
  await payMany(newer, "after", 1);
});
