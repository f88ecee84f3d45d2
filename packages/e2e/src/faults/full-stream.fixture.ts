import { expect } from "vitest";
import { timeResumption } from "./kills.fixture.ts";

const ROOM = 20;

/**
 * Lets each stream fill up under load, and then gives it room again. The limit is a count, since at a limit in bytes
 * NATS before 2.10.5 may drop the oldest message, which is a case for `restore`.
 */
export async function fillStreams(fleet, load) {
  const { streams } = fleet.admin;
  const limit = async (stream) =>
    streams.update(stream, { max_msgs: (await streams.info(stream)).state.messages * 2 + ROOM });
  const alerts = async () => (await fleet.client.status()).alerts;
  const patiently = { timeout: 60_000, interval: 250 };

  await limit("LOG");
  const { unavailable } = load.counts;
  await expect.poll(() => load.counts.unavailable, patiently).toBeGreaterThan(unavailable + 20);
  await streams.update("LOG", { max_msgs: -1 });
  await timeResumption(fleet);

  await limit("EVENTS");
  const stalled = { name: "ledger_stopped", subject: null, detail: expect.stringContaining("maximum messages") };
  await expect.poll(alerts, patiently).toContainEqual(stalled);
  await load.reach(load.counts.deliveries + 20);
  await streams.update("EVENTS", { max_msgs: -1 });
  await timeResumption(fleet);
  await expect.poll(alerts, patiently).not.toContainEqual(stalled);
}
