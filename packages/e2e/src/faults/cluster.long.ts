import { expect, test } from "vitest";
import { eventually } from "../rig/deployment.fixture.ts";
import { expectWhole } from "./audit.fixture.ts";
import { startFleet } from "./fleet.fixture.ts";
import { fillStreams } from "./full-stream.fixture.ts";
import { timeResumption } from "./kills.fixture.ts";
import { startLoad } from "./load.fixture.ts";
import { startNatsCluster } from "./nats-cluster.fixture.ts";

async function startUnderLoad() {
  const fleet = await startFleet({ startNats: startNatsCluster });
  for (const node of Object.values(fleet.nats.nodes)) expect((await node.report()).config.sync_always).toBe(true);
  const load = startLoad(fleet, { pauseMs: 50 });
  await load.reach(100);
  return { fleet, load };
}

/** The node that leads a stream, once both of the others have caught up with it. */
const leaderOf = ({ admin, nats }, stream) =>
  eventually(async () => {
    const { leader, replicas } = (await admin.streams.info(stream)).cluster;
    if (replicas.filter(({ current }) => current).length !== 2) throw new Error(`${stream} lacks a replica`);
    return nats.nodes[leader];
  }, 60_000);

test("a cluster that loses the leader of each stream in turn loses nothing", async () => {
  const { fleet, load } = await startUnderLoad();
  for (const stream of ["LOG", "EVENTS", "LOG"]) {
    const leader = await leaderOf(fleet, stream);
    await leader.kill();
    console.log(`Resumption without the leader of ${stream}, election included: ${await timeResumption(fleet)} ms`);
    await leader.start();
    await load.reach(load.counts.deliveries + 300);
  }
  await expectWhole(fleet, await load.stop());
});

test("streams that fill up on a cluster, where a refusal poisons the message id, lose nothing", async () => {
  const { fleet, load } = await startUnderLoad();
  await fillStreams(fleet, load);
  await expectWhole(fleet, await load.stop());
});

test("on a cluster, no event follows a stranger's, and restore makes both streams whole", async () => {
  const { fleet, load } = await startUnderLoad();
  const { seq } = await fleet.admin.jetstream().publish("payment.confirmed.snapex.usd", "{}");
  const alerts = async () => (await fleet.client.status()).alerts.map(({ name }) => name);
  await expect.poll(alerts).toContain("ledger_stopped");
  expect((await fleet.admin.streams.info("EVENTS")).state.last_seq).toBe(seq);
  expect(await fleet.run("restore", "--discard-events")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("was recreated"),
  });
  await timeResumption(fleet);
  const acknowledged = await load.stop();
  await expectWhole(fleet, acknowledged);

  for (const stream of ["LOG", "EVENTS"]) await fleet.admin.streams.delete(stream);
  const { code, stderr } = await fleet.run("restore");
  expect(code, stderr).toBe(0);
  for (const stream of ["LOG", "EVENTS"]) expect((await fleet.admin.streams.info(stream)).config.num_replicas).toBe(3);
  await expectWhole(fleet, acknowledged);
});
