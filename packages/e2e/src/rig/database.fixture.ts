// Creating a database takes a sixth of the time of starting Postgres. So a test borrows a server, has it to itself, and
// gives it back without its databases and roles. A test that changes the server's own settings must `kill` it, since a
// killed server is not lent again. The servers end with the worker.

import { randomBytes } from "node:crypto";
import { testNats, testPostgres } from "@hookledger/sandbox/testing";
import postgres from "postgres";
import { expect } from "vitest";
import { run } from "./command.fixture.ts";

const ADDED_ROLES = "select rolname from pg_roles where rolname !~ '^pg_' and rolname <> current_user";

const spareServers = [];

/** A database of the test's own. Its `stop` drops it, and any other that the test made with `createDatabase`. */
export async function emptyPostgres() {
  return lend(spareServers.pop() ?? (await testPostgres()), "template1");
}

/** Like `emptyPostgres`, but already migrated, which saves that time in tests that are about something else. */
export async function migratedPostgres() {
  const server = spareServers.pop() ?? (await testPostgres());
  if ((await query(server.url, "select from pg_database where datname = 'migrated'")).length === 0)
    await makeTables(await createDatabase(server, "migrated", "template1"));
  const database = await lend(server, "migrated");
  // The books' id is derived from this, and two copies must be two shops.
  await query(database.url, "update hookledger.checkpoint set generation = default");
  return database;
}

async function lend(server, template) {
  const names = [];
  let wasKilled = false;
  function create(from) {
    names.push(`test_${randomBytes(8).toString("hex")}`);
    return createDatabase(server, names.at(-1), from);
  }
  return {
    url: await create(template),
    /** Resolves with the URL of another database, which is empty. */
    createDatabase: () => create("template1"),
    start: server.start,
    kill() {
      wasKilled = true;
      return server.kill();
    },
    async stop() {
      if (wasKilled) return server.stop();
      for (const name of names) await query(server.url, `drop database ${name} with (force)`);
      for (const { rolname } of await query(server.url, ADDED_ROLES)) await query(server.url, `drop role ${rolname}`);
      spareServers.push(server);
    },
  };
}

async function createDatabase(server, name, template) {
  await query(server.url, `create database ${name} template ${template} strategy file_copy`);
  return Object.assign(new URL(server.url), { pathname: name }).href;
}

/** A restore of empty stores makes the tables, and writes nothing into them. */
async function makeTables(DATABASE_URL) {
  const nats = await testNats();
  const restoring = run(["restore", "--config", "/dev/null"], { env: { NATS_URL: nats.url, DATABASE_URL } });
  expect(await restoring.finally(nats.stop)).toMatchObject({ code: 0 });
}

function query(url, text) {
  const sql = postgres(url, { max: 1 });
  return sql.unsafe(text).finally(() => sql.end());
}
