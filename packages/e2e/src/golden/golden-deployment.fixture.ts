import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { headers as natsHeaders } from "@nats-io/transport-node";
import postgres from "postgres";
import { expect, onTestFinished } from "vitest";
import { eventually, prepareDeployment } from "../rig/deployment.fixture.ts";
import { bytesOf, goldenPath, readGolden, readGoldenJson, readGoldenText } from "./golden-files.fixture.ts";
import { startChainsFor, startSnapexFor } from "./outside.fixture.ts";

/** The shortest that JetStream allows. */
const SHORT_DUPLICATE_WINDOW_MS = 100;

/**
 * A deployment as a release left it, until the test ends: its configuration, its chains and providers, and those of its
 * `stores` that are named. The other stores are empty. No service is started, so nothing is migrated yet.
 *
 *     const shop = await prepareGolden("0.1.0/hosted-shop", { stores: ["LOG", "EVENTS"] }); // Postgres is lost.
 */
export async function prepareGolden(name, { stores = ["database", "LOG", "EVENTS"] } = {}) {
  const golden = readGolden(name);
  const deployment = await prepareDeployment();
  onTestFinished(deployment.stop);
  const [outside] = await Promise.all([
    startOutside(deployment, name),
    deployment.configure(golden.config),
    loadStores(deployment, golden, stores),
  ]);
  return { ...deployment, ...outside, golden };
}

/** Fills these empty stores of any deployment ("database", "LOG", "EVENTS") from what `readGolden` gave. */
export async function loadStores(deployment, golden, stores) {
  const load = (store) =>
    store === "database" ? loadDatabase(deployment, golden) : loadStream(deployment, golden.streams[store]);
  await Promise.all(stores.map(load));
}

async function startOutside(deployment, name) {
  if (!existsSync(goldenPath(name, "chains.json.gz"))) return { snapex: await startSnapexFor(deployment) };
  return startChainsFor(deployment, readGoldenJson(name, "chains.json.gz"));
}

async function loadDatabase({ database }, { name }) {
  // A dump empties the search path of its connection, so it gets one of its own.
  const sql = postgres(database.url, { max: 1 });
  await sql.unsafe(readGoldenText(name, "database.sql.gz")).finally(() => sql.end());
}

async function loadStream({ admin }, { config, messages, consumers }) {
  // The release's Nats-Msg-Ids left the duplicate window long ago, and a log may hold one twice. So the window is short
  // while the messages are published, and has passed before it gets its own length back.
  await admin.streams.add({ ...config, duplicate_window: SHORT_DUPLICATE_WINDOW_MS * 1_000_000 });
  const jetstream = admin.jetstream();
  for (const [index, message] of messages.entries()) {
    const headers = natsHeaders();
    for (const [key, value] of Object.entries(message.headers)) headers.set(key, value);
    await eventually(async () => {
      const ack = await jetstream.publish(message.subject, bytesOf(message), { headers });
      expect(ack).toMatchObject({ seq: index + 1, duplicate: false });
    });
  }
  await sleep(3 * SHORT_DUPLICATE_WINDOW_MS);
  await admin.streams.update(config.name, { duplicate_window: config.duplicate_window });
  for (const consumer of consumers) await loadConsumer(admin, config.name, consumer);
}

/** JetStream has no call that sets a consumer's state, so this takes the same messages again. Retries are due at once. */
async function loadConsumer(admin, stream, { config, delivered, unacknowledged }) {
  await admin.consumers.add(stream, config);
  const consumer = await admin.jetstream().consumers.get(stream, config.durable_name);
  const failed = [];
  for (let sequence = config.opt_start_seq; sequence <= delivered; sequence++) {
    const message = await consumer.next();
    if (unacknowledged.includes(message.seq)) failed.push(message);
    else await message.ackAck();
  }
  for (const message of failed) message.nak();
}
