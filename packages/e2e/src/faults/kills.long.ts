import { expect, test } from "vitest";
import { expectWhole } from "./audit.fixture.ts";
import { startFleet } from "./fleet.fixture.ts";
import { freezeInCommit, killInTurn, timeTakeover } from "./kills.fixture.ts";
import { startLoad } from "./load.fixture.ts";
import { startRecentNats } from "./nats-cluster.fixture.ts";
import { SEED } from "./seeded.fixture.ts";

const RUN = { deliveries: 100_000, kills: 50 };
const LIMITS_MS = { writer: 10_000, frozen: 10_000, nats: 5000, postgres: 5000 };
const PAUSES = {
  writer: "Takeover from a killed writer",
  frozen: "Takeover from a writer frozen in mid-commit",
  nats: "Resumption after NATS returns",
  postgres: "Resumption after Postgres returns",
};

test("100,000 deliveries and 50 kills lose nothing, repeat nothing, and pause work only briefly", async () => {
  const fleet = await startFleet({ startNats: startRecentNats });
  expect((await fleet.nats.report()).config.sync_always).toBe(true);
  const load = startLoad(fleet, { senders: 32, pauseMs: 20 });
  await load.reach(100);
  const writer = await fleet.writer();
  const frozen = [await timeTakeover(fleet, writer, () => freezeInCommit(fleet, writer))];
  writer.process.signal("SIGCONT");
  const pausesMs = { ...(await killInTurn(fleet, load, RUN)), frozen };
  const acknowledged = await load.stop();

  const { deliveries, repeats, writes, retries } = load.counts;
  const onChain = [...acknowledged.values()].filter(({ txid }) => txid).length;
  console.log(
    `Seed ${SEED}: ${RUN.kills} kills, ${deliveries} deliveries (${onChain} on chain), ${repeats} repeats, ${writes} API writes, ${retries} retries`,
  );
  for (const [name, limitMs] of Object.entries(LIMITS_MS)) {
    const worstMs = Math.max(...pausesMs[name]);
    console.log(`${PAUSES[name]}: ${pausesMs[name].join(", ")} ms (limit ${limitMs})`);
    expect.soft(worstMs, PAUSES[name]).toBeLessThanOrEqual(limitMs);
  }
  await expectWhole(fleet, acknowledged);
  console.log("None lost, none credited or announced twice; verify and replay --check agree");
});
