import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { booksOf } from "../../rig/books.fixture.ts";
import { run } from "../../rig/command.fixture.ts";
import { all } from "../../rig/deployment.fixture.ts";
import { goldenPath } from "../golden-files.fixture.ts";

/** Stops a story's last process, which runs the ledger, and writes all that the deployment holds as a new golden. */
export async function saveGolden(deployment, name, { service, config, inFlight = {}, chains = undefined }) {
  const { client, sql } = deployment;
  const { hash, events: _inStream, ...views } = await booksOf(deployment);
  const failures = (await deployment.call("GET", "/v1/webhook-failures")).body.data;
  const records = (await all(client.records.list({ limit: 1000 }))).map(({ body: _inLog, facts, ...record }) => ({
    ...record,
    facts: facts.map(({ type }) => ({ type })),
  }));
  expect(await service.stop()).toMatchObject({ code: 0 });

  const streams = { LOG: await readStream(deployment, "LOG"), EVENTS: await readStream(deployment, "EVENTS") };
  const [checkpoint] = await sql`select position::int, events::int, journal_hash from checkpoint`;
  expect(checkpoint).toEqual({
    position: streams.LOG.messages.length,
    events: streams.EVENTS.messages.length,
    journal_hash: hash,
  });
  for (const consumer of streams.EVENTS.consumers) {
    const own = failures.filter(({ endpoint }) => consumer.config.durable_name === `notifier-${endpoint}`);
    consumer.unacknowledged = own.map(({ sequence }) => sequence);
    expect(consumer.unacknowledged).toHaveLength(consumer.pendingCount);
  }

  const version = (await run(["--version"])).stdout.trim();
  await mkdir(goldenPath(version), { recursive: true });
  await mkdir(goldenPath(version, name));
  const write = (file, text) => writeFile(goldenPath(version, name, file), gzipSync(text, { level: 9 }));
  expect(await deployment.run("log", "export", goldenPath(version, name, "backup.log.gz"))).toMatchObject({ code: 0 });
  await write("database.sql.gz", await dumpDatabase(deployment.database.url));
  await write("streams.json.gz", JSON.stringify(streams));
  await write("books.json.gz", JSON.stringify({ config, journalHash: hash, records, views, inFlight }));
  if (chains) await write("chains.json.gz", JSON.stringify(chains));
}

async function readStream({ admin }, name) {
  // The metadata names the version of NATS, which need not be the one that loads the golden.
  const withoutMetadata = ({ metadata: _metadata, ...config }) => config;
  const { config, state } = await admin.streams.info(name);
  const messages = [];
  for (let seq = 1; seq <= state.last_seq; seq++) {
    const { subject, header, data } = await admin.streams.getMessage(name, { seq });
    const headers = Object.fromEntries((header?.keys() ?? []).map((key) => [key, header.get(key)]));
    // Latin-1 keeps any bytes, and compresses better than Base64.
    messages.push({ subject, headers, latin1: Buffer.from(data).toString("latin1") });
  }
  const consumers = (await all(admin.consumers.list(name)))
    .filter((consumer) => consumer.config.durable_name)
    .map((consumer) => ({
      config: withoutMetadata(consumer.config),
      delivered: consumer.delivered.stream_seq,
      pendingCount: consumer.num_ack_pending,
    }));
  return { config: withoutMetadata(config), messages, consumers };
}

async function dumpDatabase(url) {
  const options = ["--schema=hookledger", "--rows-per-insert=1000", "--no-owner", "--no-privileges"];
  const { stdout } = await promisify(execFile)("pg_dump", [...options, url], { maxBuffer: 2 ** 26 });
  // Only psql understands the backslash commands, and the timeouts differ between versions of Postgres.
  return stdout.replace(/^(\\(un)?restrict .*|SET \w+_timeout = 0;|-- Dumped .*)\n/gm, "");
}
