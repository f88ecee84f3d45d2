import { SAMPLES } from "@hookledger/providers/testing";
import { watchHealth } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { startRig } from "./ingress.fixture.ts";

const [sample] = SAMPLES;
const source = sample.config.provider;
let rig: Awaited<ReturnType<typeof startRig>>;

beforeEach(async () => {
  rig = await startRig();
});
afterEach(() => rig.stop());

const statusOf = async (path) => (await rig.request(path)).status;
const updateLog = (change) => rig.bus.admin.streams.update(LOG_STREAM, change);

describe("while the log can't take a delivery", () => {
  it.each([
    { fault: "down", ready: 503, begin: () => rig.nats.kill(), end: () => rig.nats.start() },
    { fault: "frozen", ready: 503, begin: () => rig.link.freeze(), end: () => rig.link.thaw() },
    { fault: "full", ready: 200, begin: () => updateLog({ max_msgs: 1 }), end: () => updateLog({ max_msgs: -1 }) },
  ])("answers 503 with NATS $fault, and the retry then lands once", async ({ ready, begin, end }) => {
    await rig.post(sample, sample.body(1));
    await begin();

    const refused = await rig.post(sample, sample.body(2));
    expect([refused.status, refused.headers.get("retry-after")]).toEqual([503, "5"]);
    const line = rig.deliveryLines().at(-1);
    expect(line).toMatchObject({ verification: "valid", outcome: "unavailable", error: expect.any(String) });
    // The bound is part of the contract: some providers wait no longer.
    expect(line.duration_ms).toBeLessThan(3000);
    expect([await statusOf("/healthz"), await statusOf("/readyz")]).toEqual([200, ready]);

    await end();
    await expect.poll(() => statusOf("/readyz")).toBe(200);
    for (const _retry of [1, 2]) expect((await rig.post(sample, sample.body(2))).status).toBe(200);
    const bodies = (await rig.recordsAfter(0)).map(({ body }) => JSON.parse(Buffer.from(body).toString()));
    expect(bodies).toEqual([sample.body(1), sample.body(2)]);
  });
});

it("gives a repeat after JetStream's duplicate window the key by which the ledger drops it", async () => {
  await updateLog({ duplicate_window: 100_000_000 });
  await rig.post(sample, sample.body(1));
  await expect.poll(async () => (await rig.post(sample, sample.body(1))).body.status).toBe("accepted");
  const [first, second] = await rig.recordsAfter(0);
  expect([second.key, second.id === first.id]).toEqual([first.key, false]);
});

it("reports its refusals, and an alert once signatures keep failing", async () => {
  const health = watchHealth(rig);
  for (const serial of [1, 2, 3, 4, 5]) await rig.post(sample, sample.body(serial), { secret: "wrong" });
  await expect.poll(health.reports).toMatchObject([
    {
      service: "ingress",
      alerts: [{ name: "signature_failures", subject: source }],
      signatureFailures: { [source]: 5 },
      refusals: Array(5).fill({ source, status: 401 }),
    },
  ]);
  await health.stop();
});

it("names a port that is taken", async () => {
  const { port } = new URL(rig.ingress.url);
  await expect(rig.start(Number(port))).rejects.toThrow(`port ${port} is taken: free it, or change ingress.port`);
});

it("finishes a delivery that is under way when stopped, and does not wait for ever for a stalled one", async () => {
  const { url, stop } = await rig.start();
  const [slow, stalled] = await Promise.all(
    [1, 2].map((serial) => rig.postUnfinished(sample, sample.body(serial), url)),
  );
  const stopped = stop();
  await expect.poll(() => fetch(`${url}/healthz`).catch(() => "closed")).toBe("closed");

  slow.finish();
  expect(await slow.reply).toMatch(/^HTTP\/1.1 200.*connection: close.*"accepted"/is);
  await stopped;
  expect(await stalled.reply).toBe("");
  expect(await rig.recordsAfter(0)).toHaveLength(1);
});
