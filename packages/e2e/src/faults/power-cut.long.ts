import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectWhole } from "./audit.fixture.ts";
import { startFleet } from "./fleet.fixture.ts";
import { startLoad } from "./load.fixture.ts";
import { startRecentNats } from "./nats-cluster.fixture.ts";
import { cutPower, lastSync } from "./power-cut.fixture.ts";

const OUTAGE_MS = 4000;
const services = ["ledger", "ingress", "confirmation"];

const outputOf = (fleet, service) =>
  fleet
    .of(service)
    .map(({ process }) => process.output())
    .join();

test("on a NATS that does not sync, power cuts lose no 2xx, and the ledger restores the log by itself", async () => {
  const fleet = await startFleet({ services, ledgerUser: "operator" });
  const load = startLoad(fleet, { senders: 20 });
  for (const isPostgresAway of [true, false, true]) {
    await load.reach(load.counts.deliveries + 200);
    const cut = await lastSync(fleet);
    await load.reach(load.counts.deliveries + 500);
    if (isPostgresAway) await fleet.database.kill().then(() => sleep(OUTAGE_MS));
    await cut({
      ingressFirst: () => expect.poll(() => outputOf(fleet, "ingress")).toContain("in the log, but not yet safe"),
    });
    await expect.poll(() => outputOf(fleet, "ledger")).toContain("they are restored from Postgres");
  }
  await load.reach(load.counts.deliveries + 200);
  await expectWhole(fleet, await load.stop());
});

test("a ledger without the rights waits for a restore, and no 2xx is lost either", async () => {
  const fleet = await startFleet({ services });
  const load = startLoad(fleet);
  await load.reach(100);
  const cut = await lastSync(fleet);
  await load.reach(400);
  await cut();
  const alerts = async () => (await fleet.client.status()).alerts.map(({ name }) => name);
  await expect.poll(alerts).toContain("ledger_stopped");
  const answered = load.counts.deliveries;
  await sleep(OUTAGE_MS);
  expect(load.counts.deliveries).toBe(answered);
  expect(await fleet.run("restore")).toMatchObject({ code: 0 });
  await load.reach(answered + 200);
  await expectWhole(fleet, await load.stop());
});

test("on a NATS that syncs, deliveries get their 2xx while Postgres is away, and a power cut loses none", async () => {
  const fleet = await startFleet({ services, startNats: startRecentNats, sections: { nats: { synced: true } } });
  // A kill leaves the page cache, so that the server syncs has to be taken from its own report.
  expect((await fleet.nats.report()).config.sync_always).toBe(true);
  const load = startLoad(fleet);
  await load.reach(300);
  await fleet.database.kill();
  await load.reach(load.counts.deliveries + 500);
  await cutPower(fleet);
  await load.reach(load.counts.deliveries + 200);
  await expectWhole(fleet, await load.stop());
});
