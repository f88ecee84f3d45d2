import { SAMPLES } from "@hookledger/providers/testing";
import { expect, it, onTestFinished } from "vitest";
import { startRig } from "./ingress.fixture.ts";

const [sample] = SAMPLES;
const large = (serial) => JSON.stringify(sample.body(serial)).padEnd(100_000);

async function rigWith(limits) {
  const rig = await startRig(limits);
  onTestFinished(() => rig.stop());
  return rig;
}

function expectOverloaded({ status, headers, body }, cause) {
  expect([status, headers.get("retry-after"), body.detail]).toEqual([503, "5", expect.stringContaining(cause)]);
}

it("answers 503 while too many appends wait for the log, and takes deliveries again afterwards", async () => {
  const rig = await rigWith({ appends: 2 });
  rig.link.freeze();
  const sent = [1, 2, 3].map((serial) => rig.post(sample, sample.body(serial)));
  expectOverloaded(await Promise.race(sent), "2 deliveries are waiting");
  rig.link.thaw();
  await Promise.all(sent);
  await expect.poll(async () => (await rig.post(sample, sample.body(4))).status).toBe(200);
  expect(await rig.head()).toBe(3);
});

it("sends nothing more to a NATS that has stopped reading", async () => {
  const rig = await rigWith({});
  rig.link.freeze();
  expect((await rig.post(sample, sample.body(1))).status).toBe(503);
  expectOverloaded(await rig.post(sample, sample.body(2)), "not keeping up");
  rig.link.thaw();
  await expect.poll(async () => (await rig.post(sample, sample.body(3))).status).toBe(200);
  expect(await rig.head()).toBe(2);
});

it.each(["finish", "hangUp"])("answers 503 to a large body, and takes a small one, until another's %s", async (end) => {
  const rig = await rigWith({ largeBodyBytes: 150_000 });
  const held = await rig.postUnfinished(sample, large(1));
  expectOverloaded(await rig.post(sample, large(2)), "too many bytes");
  expect((await rig.post(sample, sample.body(3))).status).toBe(200);

  held[end]();
  await expect.poll(async () => (await rig.post(sample, large(2))).status).toBe(200);
});

it("answers 503 while too many connections are open, but not to a probe", async () => {
  const rig = await rigWith({ connections: 2 });
  const held = await Promise.all([1, 2].map((serial) => rig.postUnfinished(sample, sample.body(serial))));
  expectOverloaded(await rig.post(sample, sample.body(3)), "over 2 connections");
  expect((await rig.request("/healthz")).status).toBe(200);

  for (const { hangUp } of held) hangUp();
  await expect.poll(async () => (await rig.post(sample, sample.body(3))).status).toBe(200);
});
