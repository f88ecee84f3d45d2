import { once } from "node:events";
import { connect } from "node:net";
import { SAMPLES } from "@hookledger/providers/testing";
import { watchHealth } from "@hookledger/runtime";
import { expect, it, onTestFinished, vi } from "vitest";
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

async function expectReport(rig, report) {
  const health = watchHealth(rig);
  await expect.poll(health.reports).toMatchObject([report]).finally(health.stop);
}

const expectAlert = (rig, cause) =>
  expectReport(rig, {
    alerts: [{ name: "ingress_overloaded", subject: null, detail: expect.stringContaining(cause) }],
  });

/** Connects to ingress and sends `start`. */
async function open(rig, start = "") {
  const socket = connect(Number(new URL(rig.ingress.url).port), "127.0.0.1").resume();
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  // Ingress may reset it.
  socket.on("error", () => {}).write(start);
  return socket;
}

/** Freezes the log and posts these bodies. It resolves with the pending answers once ingress has tried to store each. */
async function waitingForLog(rig, bodies) {
  const appends = vi.spyOn(rig.bus.publisher, "publish");
  rig.link.freeze();
  const answers = bodies.map((body) => rig.post(sample, body));
  await expect.poll(() => appends.mock.calls).toHaveLength(bodies.length);
  return answers;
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
  await expectAlert(rig, "2 deliveries are waiting");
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

it("answers 503 to a large body, and takes a small one, while large bodies wait for the log", async () => {
  const rig = await rigWith({ largeBodyBytes: 150_000 });
  const [held] = await waitingForLog(rig, [large(1)]);
  expectOverloaded(await rig.post(sample, large(2)), "too many bytes");
  const small = rig.post(sample, sample.body(3));

  rig.link.thaw();
  expect([(await held).status, (await small).status]).toEqual([200, 200]);
  expect((await rig.post(sample, large(2))).status).toBe(200);
  await expectAlert(rig, "too many bytes");
});

it("cuts off the oldest unfinished large body, and no other, to take a new one", async () => {
  const rig = await rigWith({ largeBodyBytes: 250_000 });
  const small = await rig.postUnfinished(sample, sample.body(1));
  const oldest = await rig.postUnfinished(sample, large(2));
  const cutOff = oldest.reply.catch(() => "");
  const newer = await rig.postUnfinished(sample, large(3));
  expect((await rig.post(sample, large(4))).status).toBe(200);
  expect(await cutOff).toBe("");

  for (const { finish } of [small, newer]) finish();
  await expect.poll(rig.head).toBe(3);
  await expectAlert(rig, "the slowest were cut off");
});

it("answers 503 while every connection waits for its answer, but not to a probe, and closes none of them", async () => {
  const rig = await rigWith({ connections: 2 });
  const held = await waitingForLog(rig, [sample.body(1), sample.body(2)]);
  expectOverloaded(await rig.post(sample, sample.body(3)), "over 2 connections");
  expect((await rig.request("/healthz")).status).toBe(200);

  rig.link.thaw();
  expect(await Promise.all(held)).toMatchObject([{ status: 200 }, { status: 200 }]);
  expect((await rig.post(sample, sample.body(3))).status).toBe(200);
  await expectAlert(rig, "over 2 connections are waiting");
});

const HEAD = `POST /hooks/${sample.config.provider} HTTP/1.1\r\nhost: ingress\r\n`;
const PROBE = "GET /healthz HTTP/1.1\r\nhost: ingress\r\n\r\n";

it.each([
  { kind: "are silent", count: 2100, start: "" },
  { kind: "are silent", count: 4200, start: "" },
  { kind: "dribble their headers", count: 2100, start: `${HEAD}x-slow: `, drip: "x" },
  { kind: "dribble their bodies", count: 2100, start: `${HEAD}content-length: 5000\r\n\r\n`, drip: "x" },
  { kind: "dribble large bodies", count: 200, start: `${HEAD}content-length: 262144\r\n\r\n`, drip: "x" },
  { kind: "are kept alive and idle", count: 2100, start: PROBE },
])("takes deliveries and raises an alert while $count connections $kind", async ({ count, start, drip = "" }) => {
  const rig = await rigWith({});
  const sockets = [];
  while (sockets.length < count)
    sockets.push(...(await Promise.all(Array.from({ length: 100 }, () => open(rig, start)))));
  for (const socket of sockets) if (socket.writable) socket.write(drip);

  expect((await rig.post(sample, sample.body(1))).status).toBe(200);
  expect((await rig.post(sample, large(2))).status).toBe(200);
  await expectAlert(rig, count > 2048 ? "over 2048 connections were open" : "the slowest were cut off");
  expect(sockets.filter(({ closed }) => !closed).length).toBeLessThanOrEqual(2048);
});

it("closes the connection that has been idle longest, whatever single bytes it has sent", async () => {
  const rig = await rigWith({ connections: 3 });
  const probe = (socket) => {
    socket.write(PROBE);
    return once(socket, "data");
  };
  const [inUse, dribbling, idle] = [await open(rig), await open(rig, HEAD), await open(rig)];
  await probe(idle);
  dribbling.write("x");
  await probe(inUse);

  expect((await rig.post(sample, sample.body(1))).status).toBe(200);
  await expect.poll(() => [inUse, dribbling, idle].map(({ closed }) => closed)).toEqual([false, true, false]);
});

it("raises no alert for connections and large bodies that have come and gone", async () => {
  const rig = await rigWith({ connections: 2, largeBodyBytes: 150_000 });
  for (const serial of [1, 2, 3]) {
    (await rig.postUnfinished(sample, large(serial))).hangUp();
    await expect.poll(rig.deliveryLines).toHaveLength(serial);
  }
  await rig.post(sample, large(4), { secret: "wrong" });
  await rig.post(sample, large(5), { secret: "wrong" });
  await expectReport(rig, { signatureFailures: { [sample.config.provider]: 2 }, alerts: [] });
});
