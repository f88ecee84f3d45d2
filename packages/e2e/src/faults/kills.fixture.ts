import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../rig/deployment.fixture.ts";
import { SERVICES } from "./fleet.fixture.ts";
import { seeded } from "./seeded.fixture.ts";

const MAX_DOWN_MS = 1500;
const MAX_PAUSE_MS = 60_000;
const ASK_AGAIN_MS = 500;

export const VICTIMS = [...SERVICES, "writer", "nats", "postgres"];

/**
 * Kills at even steps of the load, in rounds in which every victim has its turn. It resolves with how long work
 * paused: from the writer's death, and from the return of a store.
 */
export async function killInTurn(fleet, load, { kills, deliveries }) {
  const random = seeded("kills");
  const pausesMs = { writer: [], nats: [], postgres: [] };
  const round = [];
  for (let kill = 1; kill <= kills; kill++) {
    await load.reach(Math.floor((deliveries * kill) / (kills + 1)));
    if (round.length === 0) round.push(...VICTIMS);
    const [name] = round.splice(random(round.length), 1);
    const [downMs, instance] = [random(MAX_DOWN_MS), random(2)];
    if (name === "writer") {
      const writer = await fleet.writer();
      pausesMs.writer.push(await timeTakeover(fleet, writer, writer.kill));
      await writer.start();
      continue;
    }
    const victim = { nats: fleet.nats, postgres: fleet.database }[name] ?? fleet.of(name)[instance];
    await victim.kill();
    await sleep(downMs);
    await victim.start();
    pausesMs[name]?.push(await timeResumption(fleet));
  }
  await load.reach(deliveries);
  return pausesMs;
}

/** From a blow to the writer until the other ledger has taken its place and work goes on. */
export async function timeTakeover(fleet, writer, strike) {
  const struckAt = Date.now();
  await strike();
  const standby = fleet.of("ledger").find((ledger) => ledger !== writer);
  await eventually(() => {
    standby.expectRunning();
    if (standby.becameWriterAt() < struckAt) throw new Error("the standby has not taken over");
  });
  await timeResumption(fleet);
  return Date.now() - struckAt;
}

/** From now until the log, the books and `EVENTS` have all moved on. */
export async function timeResumption(fleet) {
  const startedAt = Date.now();
  // A question that is asked while the test itself reconnects is dropped, and its timeout is no pause of the services.
  const unanswered = () => sleep(ASK_AGAIN_MS).then(() => Promise.reject(new Error("NATS did not answer")));
  const head = async (stream) => (await Promise.race([fleet.admin.streams.info(stream), unanswered()])).state.last_seq;
  const applied = async () => Number((await fleet.sql`select position from checkpoint`)[0].position);
  async function untilMoved(what, read) {
    const before = await eventually(read, MAX_PAUSE_MS);
    await eventually(async () => {
      if ((await read()) <= before) throw new Error(`${what} stayed at ${before}`);
    }, MAX_PAUSE_MS);
  }
  await Promise.all([
    untilMoved("the books", applied),
    ...["LOG", "EVENTS"].map((stream) => untilMoved(stream, () => head(stream))),
  ]).catch((error) => {
    const logs = fleet.of("ledger").map(({ process }) => process.output().slice(-2000));
    throw new Error(`${error.message}. The ledgers said:\n${logs.join("\n\n")}`);
  });
  return Date.now() - startedAt;
}

/** Freezes the writer while its commit is under way, so that it never hears how that ended. */
export async function freezeInCommit(fleet, writer) {
  const { sql } = fleet;
  // Holding the table that every batch writes keeps the commit waiting in Postgres.
  await sql.begin(async (tx) => {
    await tx`lock table records in share mode`;
    await eventually(async () => {
      const waiting = await tx`select from pg_locks where relation = 'records'::regclass and not granted`;
      if (waiting.length === 0) throw new Error("the writer is in no transaction");
    });
    writer.process.signal("SIGSTOP");
  });
}
