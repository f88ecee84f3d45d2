import { SAMPLES } from "@hookledger/providers/testing";
import { expect, it, onTestFinished } from "vitest";
import { startRig } from "./ingress.fixture.ts";

const [sample] = SAMPLES;

it("leaves a connection to NATS that has frozen with its buffers full, and takes deliveries on a new one", async () => {
  const rig = await startRig([sample]);
  onTestFinished(() => rig.stop());
  rig.link.freeze();
  const megabyte = new Uint8Array(1_000_000);
  for (let sent = 0; sent < 64; sent++) rig.bus.nats.publish("filler", megabyte);
  expect((await rig.post(sample, sample.body(1))).status).toBe(503);

  await expect.poll(async () => (await rig.post(sample, sample.body(1))).status, { timeout: 15_000 }).toBe(200);
  expect(await rig.head()).toBe(1);
});
