import { cp, rm } from "node:fs/promises";
import { join } from "node:path";

/**
 * Notes what NATS has on disk now, as if this were its last sync. The function that this resolves with cuts the power:
 * every process dies, NATS loses all that it wrote since, and all start again.
 */
export async function lastSync(fleet) {
  const [store, synced] = [join(fleet.natsDir, "data"), join(fleet.dir, "synced")];
  await fleet.nats.kill();
  await rm(synced, { recursive: true, force: true });
  await cp(store, synced, { recursive: true });
  await fleet.nats.start();
  return (options) =>
    cutPower(fleet, {
      ...options,
      whileOff: () => rm(store, { recursive: true }).then(() => cp(synced, store, { recursive: true })),
    });
}

/** With `ingressFirst`, the ledgers start only once that has resolved, so that new records take the lost positions. */
export async function cutPower(fleet, { whileOff = async () => {}, ingressFirst = async () => {} } = {}) {
  await Promise.all([fleet.nats, fleet.database, ...fleet.instances].map((each) => each.kill()));
  await whileOff();
  await Promise.all([fleet.nats.start(), fleet.database.start()]);
  await Promise.all(fleet.of("ingress").map((each) => each.start()));
  await ingressFirst();
  await Promise.all(fleet.instances.filter(({ service }) => service !== "ingress").map((each) => each.start()));
}
