import { once } from "node:events";
import { connect, createServer } from "node:net";
import { testPostgres } from "@hookledger/sandbox/testing";
import { sql } from "drizzle-orm";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { openDatabase } from "./database.ts";

let server;
beforeAll(async () => {
  server = await testPostgres();
});
afterAll(() => server.stop());

function open(url) {
  const database = openDatabase({ url });
  onTestFinished(database.close);
  return database.db;
}

/** A way to Postgres that breaks once, when the first statement is sent. */
async function breakingOnce() {
  const url = new URL(server.url);
  const target = { host: url.hostname, port: Number(url.port) };
  let broken = false;
  const proxy = createServer((near) => {
    const far = connect(target).on("error", () => {});
    far.pipe(near.on("error", () => {}).on("close", () => far.destroy()));
    near.on("data", (bytes) => {
      if (broken || !bytes.includes("select")) return far.write(bytes);
      broken = true;
      near.resetAndDestroy();
    });
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");
  url.port = proxy.address().port;
  return url.href;
}

test("a connection that breaks at its first statement fails the caller, and not the process", async () => {
  const db = open(await breakingOnce());
  await expect(db.execute(sql`select 1 as one`)).rejects.toMatchObject({ cause: { code: "ECONNRESET" } });
  expect([...(await db.execute(sql`select 1 as one`))]).toEqual([{ one: 1 }]);
});

test.each([[[]], [["", "NULL", 'a"b', "back\\slash", "{a,b}", " padded ", "line\nbreak", "é😀", "\\"]]])(
  "a list of texts arrives as it is: %j",
  async (texts) => {
    const [{ echo }] = await open(server.url).execute(sql`select to_json(${sql.param(texts)}::text[])::text as echo`);
    expect(JSON.parse(echo)).toEqual(texts);
  },
);
