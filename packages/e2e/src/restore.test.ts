import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { booksOf, expectCreditedOnce, keepPaying, payMany } from "./rig/books.fixture.ts";
import { launch } from "./rig/command.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { startEndpoint } from "./rig/endpoint.fixture.ts";
import { paidEvent, prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

let shop;
let service;
beforeEach(async () => {
  // Ingress has to answer while the ledger is stopped, for newcomers to reach a damaged log.
  shop = await prepareHostedShop({ nats: { synced: true } });
  service = await shop.start();
});
afterEach(() => shop.stop());

const alerts = async () => (await shop.client.status()).alerts;
const STOPPED = { name: "ledger_stopped", subject: null, detail: expect.stringContaining("hookledger restore") };

/** Kills NATS, changes what it has on disk, and starts it again. */
async function whileNatsIsDown(change) {
  await shop.nats.kill();
  await change(join(shop.natsDir, "data"), join(shop.dir, "copy"));
  await shop.nats.start();
}
const lose = (store) => rm(store, { recursive: true });

/** Resolves once ingress takes deliveries again. */
const reopened = (reference) =>
  expect.poll(async () => (await shop.snapex.send(paidEvent(reference))).status).toBe(200);

test("a lost tail is noticed even once newcomers have taken its numbers, and the newcomers are kept", async () => {
  const early = await payMany(shop, "early", 20);
  await shop.settled();
  await whileNatsIsDown((store, copy) => cp(store, copy, { recursive: true }));
  await reopened("first");
  const lost = await payMany(shop, "lost", 20);
  await shop.settled();
  await service.stop();
  await whileNatsIsDown((store, copy) => lose(store).then(() => cp(copy, store, { recursive: true })));

  await shop.start(["ingress"]);
  const newcomers = await payMany(shop, "new", 50);
  await shop.start(["ledger"]);
  await expect.poll(alerts).toContainEqual(STOPPED);
  expect((await shop.call("GET", "/readyz")).status).toBe(503);
  expect(await shop.sql`select from invoices where reference like 'new-%'`).toHaveLength(0);

  expect(await shop.run("restore")).toMatchObject({ code: 0, stdout: expect.stringMatching(/kept 5\d that arrived/) });
  await expectCreditedOnce(shop, [...early, ...lost, ...newcomers]);
  await expect.poll(alerts).not.toContainEqual(STOPPED);
  expect((await shop.run("replay", "--check")).code).toBe(0);
});

test("a lost store is restored under traffic, by a command that is killed and run again", async () => {
  const early = await payMany(shop, "early", 2000);
  const { events } = await booksOf(shop);
  await whileNatsIsDown(lose);
  await expect.poll(alerts).toContainEqual(STOPPED);
  await reopened("first");
  const traffic = keepPaying(shop, "live");

  const killed = launch(["restore", "--config", shop.configFile], { env: shop.env });
  await expect.poll(killed.output, { interval: 2 }).toContain("Restoring the log");
  await killed.stop("SIGKILL");
  expect((await shop.snapex.send(paidEvent("refused"))).status).toBe(503);
  expect((await shop.run("restore")).code).toBe(0);
  await reopened("last");

  await expectCreditedOnce(shop, [...early, "first", ...(await traffic.stop()), "last"]);
  expect((await shop.published()).slice(0, events.length).map(({ message }) => message.json())).toEqual(events);
});

test("streams that are whole are left alone, and one with a stranger's event is made anew only when asked", async () => {
  const paid = await payMany(shop, "early", 5);
  await shop.settled();
  expect(await shop.run("restore")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("restored 0, and kept 0"),
  });

  await shop.admin.jetstream().publish("payment.confirmed.snapex.usd", "{}");
  paid.push(...(await payMany(shop, "late", 5)));
  await expect.poll(alerts).toContainEqual(STOPPED);
  const { state } = await shop.admin.streams.info("EVENTS");
  expect(await shop.run("restore")).toMatchObject({ code: 1, stderr: expect.stringContaining("--discard-events") });
  expect((await shop.admin.streams.info("EVENTS")).state).toEqual(state);
  expect(await shop.run("restore", "--discard-events")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("was recreated"),
  });
  await expectCreditedOnce(shop, paid);
});

test("an endpoint gets the event that takes a discarded one's sequence", async () => {
  const endpoint = await startEndpoint();
  onTestFinished(endpoint.stop);
  await shop.configure({ ...shop.config, endpoints: { shop: { url: endpoint.url, secret: endpoint.secret } } });
  await service.stop();
  service = await shop.start();
  const ackFloor = async () => (await shop.admin.consumers.info("EVENTS", "notifier-shop")).ack_floor.stream_seq;
  await expect.poll(ackFloor).toBe(0);
  await payMany(shop, "early", 1);
  await shop.settled();
  const { seq } = await shop.admin.jetstream().publish("payment.confirmed.snapex.usd", "{}");
  await expect.poll(ackFloor).toBe(seq);
  // A notifier saves its place as it starts.
  await shop.start(["notifier"]);
  await payMany(shop, "late", 1);

  expect((await shop.run("restore", "--discard-events")).code).toBe(0);
  await expect.poll(() => [...new Set(endpoint.received.map(({ sequence }) => sequence))].sort()).toEqual([1, 2, 3, 4]);
});

test.each(["LOG", "EVENTS"])("%s that drops its oldest to a limit raises an alert, and is restored", async (stream) => {
  const paid = await payMany(shop, "early", 20);
  await shop.settled();
  const { streams } = shop.admin;
  await streams.update(stream, { discard: "old", max_msgs: (await streams.info(stream)).state.messages });
  paid.push(...(await payMany(shop, "late", 3)));
  await shop.settled();
  const lost = (await streams.info(stream)).state.first_seq - 1;
  await expect
    .poll(alerts)
    .toEqual([{ name: "stream_incomplete", subject: stream, detail: `${lost} lost: run hookledger restore` }]);

  expect((await shop.run("restore")).code).toBe(0);
  await reopened("last");
  await expectCreditedOnce(shop, [...paid, "last"]);
  expect((await streams.info(stream)).state.first_seq).toBe(1);
  await expect.poll(alerts).toEqual([]);
  expect((await shop.run("replay", "--check")).code).toBe(0);
});

test("records that were dropped before the fold read them are not given up unasked", async () => {
  // The first payment is sealed at once. Were the others in its batch, the stop would have nothing left to seal.
  const first = await payMany(shop, "first", 1);
  await shop.settled();
  const early = [...first, ...(await payMany(shop, "early", 4))];
  await shop.settled();
  await service.stop();
  await shop.start(["ingress"]);
  await shop.admin.streams.update("LOG", { discard: "old", max_msgs: 10 });
  // The seal that the ledger appended as it stopped is the seventh.
  await payMany(shop, "dropped", 6);
  const kept = await payMany(shop, "kept", 10);
  const { state } = await shop.admin.streams.info("LOG");

  expect(await shop.run("restore")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("dropped 7 of the records"),
  });
  expect(await shop.admin.streams.info("LOG")).toMatchObject({ state, config: { subjects: ["log.>"] } });
  expect(await shop.run("restore", "--accept-loss")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Lost for good: 7 records"),
  });
  await shop.start(["ledger"]);
  await expectCreditedOnce(shop, [...early, ...kept]);
});

test("a backup opens to the same books in empty stores, and nowhere else", async () => {
  await payMany(shop, "early", 100);
  const before = await booksOf(shop);
  const file = join(shop.dir, "backup.log.gz");
  expect(await shop.run("log", "export", file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(before.hash),
  });
  expect((await shop.run("log", "import", file)).stderr).toContain("a ledger is running");

  const other = await prepareHostedShop();
  onTestFinished(() => other.stop());
  const cut = join(shop.dir, "cut.log.gz");
  await writeFile(cut, (await readFile(file)).subarray(0, -9));
  for (const bad of [cut, shop.configFile, "nowhere"])
    expect((await other.run("log", "import", bad)).stderr).toContain("is not a whole log file");

  expect((await other.run("log", "import", file)).code).toBe(0);
  const imported = await other.start();
  expect(await booksOf(other)).toEqual(before);
  expect(await other.published()).toHaveLength(before.events.length);
  await imported.stop();
  expect((await other.run("log", "import", file)).stderr).toContain("needs empty stores");
});

test("a record of a later format stops the fold, and is skipped only if an operator says so", async () => {
  await shop.admin.jetstream().publish("log.delivery", '{"format":999}\n');
  await expect.poll(alerts).toContainEqual({ ...STOPPED, detail: expect.stringContaining("upgrade Hookledger") });
  const { log } = await shop.client.status();
  expect(log.applied).toBeLessThan(log.head);

  const behind = await payMany(shop, "behind", 2);
  const [, position] = /--dismiss (\d+)/.exec((await alerts()).find(({ name }) => name === STOPPED.name).detail);
  expect((await shop.run("retranslate", "--dismiss", position)).code).toBe(0);
  await expectCreditedOnce(shop, behind);
  await expect.poll(alerts).toEqual([]);
  expect((await shop.run("replay", "--check")).code).toBe(0);
});

test("a log that a restore has left closed is an alert, and the ledger opens it once no command holds the lock", async () => {
  await shop.sql`select pg_advisory_lock(hashtext('hookledger admin'))`;
  await shop.admin.streams.update("LOG", { subjects: ["restore.>"] });
  await expect.poll(alerts).toContainEqual(STOPPED);
  expect((await fetch(`${shop.urls.ingress}/readyz`)).status).toBe(503);
  await expect.poll(service.output).toContain("another replay, restore or import is running");
  await shop.sql`select pg_advisory_unlock_all()`;
  await reopened("after");
  await expectCreditedOnce(shop, ["after"]);
});

test("an unreadable delivery is translated again once, or dismissed, and the alert clears", async () => {
  // What an older version, whose parser did not know this body, would have stored.
  const line = {
    format: 1,
    id: "rec_old",
    at: Date.now(),
    key: "old",
    origin: { kind: "delivery", source: "shop", route: "webhook" },
    facts: [],
    problem: "not understood",
  };
  await shop.admin
    .jetstream()
    .publish("log.delivery", `${JSON.stringify(line)}\n${JSON.stringify(paidEvent("mended"))}`);
  await shop.snapex.send(paidEvent("absurd", { amount_usd: "-1" }));
  await shop.settled();
  const [, hopeless] = await all(shop.client.records.list({ outcome: "unreadable" }));

  for (const position of ["1", "812"]) {
    expect(await shop.run("retranslate", "--dismiss", position)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`no unreadable record at ${position}`),
    });
  }
  expect(await shop.run("retranslate")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("1 translated, 0 dismissed, 1 still"),
  });
  await expectCreditedOnce(shop, ["mended"]);
  expect(await alerts()).toMatchObject([{ name: "unreadable_deliveries" }]);
  expect(await shop.run("retranslate", "--dismiss", String(hopeless.position))).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("0 translated, 1 dismissed"),
  });
  await expect.poll(alerts).toEqual([]);
});
