import { bytesOf, SAMPLES, SECRET, sourceOf } from "@hookledger/providers/testing";
import { buildAlchemyActivity } from "@hookledger/sandbox";
import { MAX_RECORD_BYTES } from "@hookledger/schemas";
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { OLD_SECRET, startRig } from "./ingress.fixture.ts";
import { startIngress } from "./ingress.ts";

let rig: Awaited<ReturnType<typeof startRig>>;
let before = 0;
let serial = 0;

beforeAll(async () => {
  rig = await startRig();
});
afterAll(() => rig.stop());
beforeEach(async () => {
  before = await rig.head();
  rig.clearLines();
});

const stored = () => rig.recordsAfter(before);

async function expectRefused(response, status, cause, line) {
  expect(response).toMatchObject({ status, body: { status, detail: expect.stringContaining(cause) } });
  expect(rig.deliveryLines()).toMatchObject([
    { delivery: expect.any(String), outcome: "refused", status, duration_ms: expect.any(Number), ...line },
  ]);
  expect(await stored()).toEqual([]);
}

describe.each(SAMPLES)("a delivery from $config.provider", (sample) => {
  const source = sample.config.provider;
  const fresh = () => sample.body(++serial);

  it("is in the log, byte for byte and without its signature, when it is answered", async () => {
    const text = ` ${JSON.stringify({ ...fresh(), note: "Größe ✓\0" }, null, 3)}\r\n`;
    const at = Date.now();
    expect(await rig.post(sample, text, { at })).toMatchObject({ status: 200, body: { status: "accepted" } });

    const [record, ...others] = await stored();
    expect([Buffer.from(record.body).toString(), record.facts.length, others]).toEqual([text, 1, []]);
    expect(rig.deliveryLines()).toMatchObject([
      { delivery: record.id, source, verification: "valid", outcome: "accepted", status: 200, position: before + 1 },
    ]);
    const { data } = await rig.bus.admin.streams.getMessage("LOG", { seq: before + 1 });
    const written = Buffer.from(data) + JSON.stringify(rig.deliveryLines());
    expect(written).not.toContain(sample.sign(SECRET, bytesOf(text), at)[sample.signatureHeader]);
    expect(written).not.toContain(SECRET);
  });

  it.each(["in turn", "at once"])("is stored once when sent five times %s", async (manner) => {
    const body = fresh();
    const sent = [];
    for (const copy of [1, 2, 3, 4, 5]) {
      sent.push(rig.post(sample, body, { headers: { "webhook-id": `unsigned-${copy}` } }));
      if (manner === "in turn") await sent.at(-1);
    }
    const outcomes = ["accepted", "duplicate", "duplicate", "duplicate", "duplicate"];
    const replies = (await Promise.all(sent)).map((reply) => `${reply.status} ${reply.body.status}`);
    expect(replies.sort()).toEqual(outcomes.map((outcome) => `200 ${outcome}`));
    const logged = rig.deliveryLines().map(({ outcome }) => outcome);
    expect(logged.sort()).toEqual(outcomes);
    expect(await stored()).toHaveLength(1);
  });

  it.each([
    "application/json; charset=utf-8",
    "application/json;charset=ISO-8859-1",
    "application/x-www-form-urlencoded",
    "text/plain",
    "not a type",
    "",
  ])("is accepted under the content type %j", async (type) => {
    const { body } = await rig.post(sample, { ...fresh(), note: "é" }, { headers: { "content-type": type } });
    expect(body).toEqual({ status: "accepted" });
  });

  it("is accepted in chunks, and with a slash and a query after its path", async () => {
    const bytes = bytesOf(fresh());
    const body = new Blob([bytes]).stream();
    const init = { method: "POST", body, duplex: "half", headers: sample.sign(SECRET, bytes, Date.now()) };
    expect((await rig.request(`/hooks/${source}/?shop=1`, init)).body).toEqual({ status: "accepted" });
  });

  it("is accepted under the secret that is being replaced", async () => {
    expect((await rig.post(sample, fresh(), { secret: OLD_SECRET })).status).toBe(200);
  });

  it("is stored with its problem when signed but not understood, and the next goes on", async () => {
    const statuses = [(await rig.post(sample, sample.unreadable)).status, (await rig.post(sample, fresh())).status];
    expect(statuses).toEqual([200, 200]);
    const [unreadable, next] = await stored();
    expect([unreadable, next]).toMatchObject([{ facts: [], problem: expect.any(String) }, { problem: null }]);
    expect(rig.deliveryLines()[0]).toMatchObject({ level: "warn", outcome: "accepted", problem: unreadable.problem });
  });

  it("is refused under another secret", async () => {
    const response = await rig.post(sample, fresh(), { secret: "wrong" });
    await expectRefused(response, 401, "does not match", { source, verification: "bad_signature" });
  });

  it("is refused with no signature and no body", async () => {
    const response = await rig.request(`/hooks/${source}`, { method: "POST" });
    await expectRefused(response, 401, "missing", { source, verification: "missing_signature" });
  });

  const limitKib = source === "alchemy" ? 4096 : 256;
  it(`is accepted at ${limitKib} KiB, and refused at one byte more`, async () => {
    const padded = (length) => JSON.stringify(fresh()).padEnd(length);
    await expectRefused(await rig.post(sample, padded(limitKib * 1024 + 1)), 413, `${limitKib} KiB`, { source });
    expect((await rig.post(sample, padded(limitKib * 1024))).status).toBe(200);
  });
});

describe("a request", () => {
  const [txidSigned, timestamped] = SAMPLES;
  const source = txidSigned.config.provider;

  it.each([-400_000, 400_000])("is refused with a timestamp that is %i ms off", async (offMs) => {
    const response = await rig.post(timestamped, timestamped.body(++serial), { at: Date.now() + offMs });
    await expectRefused(response, 401, "300 s", { verification: "bad_timestamp" });
  });

  it("gets 400 when the signed field can't be read", async () => {
    const init = { method: "POST", body: "{", headers: { [txidSigned.signatureHeader]: "AAAA" } };
    await expectRefused(await rig.request(`/hooks/${source}`, init), 400, "txid", { verification: "unverifiable" });
  });

  it.each([
    ["/hooks/shpo", "shpo"],
    ["/hooks/constructor", "constructor"],
    ["/hooks/a%0Ab", ""],
    ["/hooks/%zz", ""],
    [`/hooks/${"a".repeat(200)}`, ""],
    ["/webhook", ""],
  ])("gets 404 at %s", async (path, named) => {
    const response = await rig.request(path, { method: "POST", body: "{}" });
    await expectRefused(response, 404, "source", { source: named, verification: "not_checked" });
  });

  it.each(["GET", "PUT", "DELETE"])("gets 405 for %s", async (method) => {
    const response = await rig.request(`/hooks/${source}`, { method });
    await expectRefused(response, 405, "POST", { source });
    expect(response.headers.get("allow")).toBe("POST");
  });

  it("finds the probes and no metrics, and is not logged as a delivery", async () => {
    const responses = await Promise.all(["/healthz", "/readyz", "/metrics"].map((path) => rig.request(path)));
    expect(responses.map(({ status }) => status)).toEqual([200, 200, 404]);
    expect(rig.deliveryLines()).toEqual([]);
  });

  it("stores nothing when its sender hangs up", async () => {
    (await rig.postUnfinished(txidSigned, txidSigned.body(++serial))).hangUp();
    await expect.poll(rig.deliveryLines).toMatchObject([{ source, outcome: "refused", status: 400 }]);
    expect(await stored()).toEqual([]);
  });

  it("is cut off when its body stalls", async () => {
    const { reply } = await rig.postUnfinished(txidSigned, txidSigned.body(++serial));
    expect(await reply).toContain("HTTP/1.1 408");
    await expect.poll(rig.deliveryLines).toMatchObject([{ source, outcome: "refused", status: 408 }]);
    expect(await stored()).toEqual([]);
  });
});

it("a delivery of 1,000 rows is answered once every announcement is in the log, and its repeat adds nothing", async () => {
  const hashes = Array.from({ length: 1000 }, (_, index) => `0x${index.toString(16).padStart(64, "0")}`);
  const to = `0x${"a2".repeat(20)}`;
  const activity = buildAlchemyActivity(hashes.map((txid) => ({ txid, to, token: to, amountUnits: 1n })));
  expect(JSON.stringify(activity).length).toBeGreaterThan(MAX_RECORD_BYTES);
  const alchemy = SAMPLES.find(({ config }) => config.provider === "alchemy");
  const before = await rig.head();
  expect(await rig.post(alchemy, activity)).toMatchObject({ status: 200, body: { status: "accepted" } });
  expect(await rig.post(alchemy, activity)).toMatchObject({ status: 200, body: { status: "duplicate" } });
  const records = await rig.recordsAfter(before);
  expect(records.flatMap(({ facts }) => facts.map(({ txid }) => txid))).toEqual(hashes);
});

it("each of two Alchemy sources takes a large body", async () => {
  const alchemy = SAMPLES.find(({ config }) => config.provider === "alchemy");
  const sources = ["first", "second"].map((name) => sourceOf(alchemy, name));
  const ingress = await startIngress(rig, { listener: { host: "127.0.0.1", port: 0 }, sources, isLogSynced: true });
  onTestFinished(() => ingress.stop());
  for (const { name } of sources) {
    const body = bytesOf(JSON.stringify(alchemy.body(++serial)).padEnd(300_000));
    const headers = alchemy.sign(SECRET, body, Date.now());
    expect((await fetch(`${ingress.url}/hooks/${name}`, { method: "POST", body, headers })).status).toBe(200);
  }
});
