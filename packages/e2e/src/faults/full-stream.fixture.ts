import { expect } from "vitest";
import { timeResumption } from "./kills.fixture.ts";

const ROOM_BYTES = 20_000;

/** Lets each stream fill up under load, and then gives it room again. */
export async function fillStreams(fleet, load) {
  const { streams } = fleet.admin;
  const limit = async (stream) =>
    streams.update(stream, { max_bytes: (await streams.info(stream)).state.bytes * 2 + ROOM_BYTES });
  const alerts = async () => (await fleet.client.status()).alerts;
  const patiently = { timeout: 60_000, interval: 250 };

  await limit("LOG");
  const { unavailable } = load.counts;
  await expect.poll(() => load.counts.unavailable, patiently).toBeGreaterThan(unavailable + 20);
  await streams.update("LOG", { max_bytes: -1 });
  await timeResumption(fleet);

  await limit("EVENTS");
  const stalled = { name: "ledger_stopped", subject: null, detail: expect.stringContaining("maximum bytes") };
  await expect.poll(alerts, patiently).toContainEqual(stalled);
  await load.reach(load.counts.deliveries + 20);
  await streams.update("EVENTS", { max_bytes: -1 });
  await timeResumption(fleet);
  await expect.poll(alerts, patiently).not.toContainEqual(stalled);
}
