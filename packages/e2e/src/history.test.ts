import { join } from "node:path";
import { jetstream } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { afterEach, beforeEach, expect, test } from "vitest";
import { booksOf, expectCreditedOnce, payMany } from "./rig/books.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { prepareHostedShop } from "./rig/hosted-shop.fixture.ts";
import { urlAs } from "./rig/nats-users.fixture.ts";
import { withBugOn } from "./rig/planted-bug.fixture.ts";

let shop;
beforeEach(async () => {
  shop = await prepareHostedShop();
});
afterEach(() => shop.stop());

const alerts = async () => (await shop.client.status()).alerts;
const recordsWith = (outcome) => all(shop.client.records.list({ outcome }));
const losePostgres = () => shop.sql`drop schema hookledger cascade`;

/** Makes a stream again, with each message's text changed. */
async function rewriteStream(name, change) {
  const { streams } = shop.admin;
  const { config, state } = await streams.info(name);
  const messages = [];
  for (let seq = 1; seq <= state.last_seq; seq++) messages.push(await streams.getMessage(name, { seq }));
  await streams.delete(name);
  await streams.add(config);
  for (const message of messages) await shop.admin.jetstream().publish(message.subject, change(message.string()));
}

test("events that an earlier version wrote without a field are the same events", async () => {
  const earlier = await shop.start();
  const paid = await payMany(shop, "early", 5);
  await shop.settled();
  await earlier.stop();
  const FIELD = /"reference":"early-\d",/;
  await rewriteStream("EVENTS", (body) => body.replace(FIELD, ""));
  await shop.sql`alter table packs disable trigger append_only`;
  await shop.sql`
    update packs set items = items[:records] || array(
      select convert_to(regexp_replace(convert_from(body, 'UTF8'), ${FIELD.source}, ''), 'UTF8')
      from unnest(items[records + 1:]) as body)`;
  const bodies = async () => (await shop.published()).map(({ message }) => message.string());
  const before = await bodies();
  expect(before.join()).not.toMatch(FIELD);

  expect(await shop.run("replay", "--check")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("No differences"),
  });
  await losePostgres();
  await shop.start();
  await shop.settled();
  expect(await shop.run("restore")).toMatchObject({ code: 0, stdout: expect.not.stringContaining("recreated") });
  await payMany(shop, "late", 1);
  await shop.settled();
  const after = await bodies();
  expect([after.slice(0, -2), after.length]).toEqual([before, 2 * (paid.length + 1)]);
  expect(await alerts()).toEqual([]);
});

test("what a bug skips is shown, replays the same once that is mended, and is then applied once", async () => {
  const buggy = await shop.start([], { env: withBugOn("order-1") });
  const paid = await payMany(shop, "order", 3);
  await expectCreditedOnce(shop, ["order-0", "order-2"]);
  const [{ position }] = await recordsWith("faulted");
  expect(await alerts()).toEqual([
    { name: "rule_faulted", subject: null, detail: expect.stringContaining("a planted bug") },
  ]);
  expect(await shop.run("retranslate")).toMatchObject({ code: 1, stdout: expect.stringContaining("1 still faulted") });
  const before = await booksOf(shop);
  await buggy.stop("SIGKILL");

  expect((await shop.run("replay", "--check")).code).toBe(0);
  const backup = join(shop.dir, "backup.log.gz");
  expect((await shop.run("log", "export", backup)).code).toBe(0);
  await losePostgres();
  for (const stream of ["LOG", "EVENTS"]) await shop.admin.streams.delete(stream);
  expect((await shop.run("log", "import", backup)).code).toBe(0);
  await losePostgres();
  await shop.start();
  expect(await booksOf(shop)).toEqual(before);
  expect((await recordsWith("faulted"))[0].position).toBe(position);

  expect(await shop.run("retranslate")).toMatchObject({ code: 0, stdout: expect.stringContaining("1 applied") });
  expect(await shop.run("retranslate")).toMatchObject({ code: 0, stdout: expect.stringContaining("left to retry") });
  await expectCreditedOnce(shop, paid);
  expect(await alerts()).toMatchObject([{ name: "spending_suspended" }]);
  await shop.client.books.reopen();
  await expect.poll(alerts).toEqual([]);
  expect((await shop.run("replay", "--check")).code).toBe(0);
});

test("a call that a bug skips says so, to its retry too, and can be dismissed", async () => {
  await shop.start([], { env: withBugOn("cursed") });
  const body = { reference: "cursed", chain: "ethereum", asset: "USDT", amount: "1", address: `0x${"1".repeat(40)}` };
  for (const _ of ["call", "retry"]) {
    expect(await shop.call("POST", "/v1/invoices", { body, headers: { "idempotency-key": "k" } })).toMatchObject({
      status: 500,
      body: { detail: expect.stringContaining("rule_faulted") },
    });
  }
  const [{ position }] = await recordsWith("faulted");
  expect(await shop.run("retranslate", "--dismiss", `${position}`)).toMatchObject({ code: 0 });
  expect([await alerts(), await all(shop.client.invoices.list())]).toEqual([[], []]);
});

test("a rebuild that arrives at another journal than the sealed one stops, until an operator accepts it", async () => {
  const service = await shop.start();
  await payMany(shop, "early", 3);
  await shop.settled();
  await service.stop();
  await rewriteStream("LOG", (record) => record.replace('"units":"255', '"units":"955'));
  expect(await shop.run("replay", "--check")).toMatchObject({ code: 1, stderr: expect.stringContaining("was sealed") });
  await losePostgres();
  await shop.admin.streams.delete("EVENTS");

  await shop.start();
  await expect.poll(alerts).toContainEqual({
    name: "ledger_stopped",
    subject: null,
    detail: expect.stringContaining("was sealed with the journal hash"),
  });
  expect((await shop.call("GET", "/v1/balances")).status).toBe(503);
  expect(await shop.published()).toEqual([]);

  expect((await shop.run("unseal")).code).toBe(0);
  await expect
    .poll(async () => (await shop.published("payment.confirmed.>")).map(({ data }) => data.amount))
    .toEqual(["95.5", "95.5", "95.5"]);
});

test("a record under ingress's user moves no money, whatever origin it claims, in any rebuild", async () => {
  const service = await shop.start();
  const adjustment = {
    ...{ type: "adjustment.book", by: "ops", note: "forged", environment: "live", debit: "external", credit: "sales" },
    ...{ network: "snapex", contract: null, asset: "USD", decimals: 2, units: "100", reference: null },
  };
  const origins = [
    { kind: "delivery", source: "shop", route: "webhook" },
    { kind: "request", token: "operator", fingerprint: "f" },
    { kind: "service", service: "ledger" },
  ];
  const { hostname, port, username: user, password: pass } = new URL(urlAs("ingress", shop.nats.url));
  const ingress = await connect({ servers: `${hostname}:${port}`, user, pass, inboxPrefix: "_INBOX.ingress" });
  for (const format of [1, 2]) {
    for (const origin of origins) {
      const facts = [origin.kind === "service" ? { type: "seals.waived", position: 9 } : adjustment];
      const record = {
        format,
        id: `rec_${format}${origin.kind}`,
        at: Date.now(),
        key: null,
        origin,
        facts,
        problem: null,
      };
      await jetstream(ingress).publish("log.delivery", `${JSON.stringify(record)}\n`);
    }
  }
  await ingress.close();
  async function expectRefused() {
    expect((await shop.settled()).journal.entries).toBe(0);
    expect(await recordsWith("refused")).toHaveLength(6);
    expect((await shop.run("replay", "--check")).code).toBe(0);
  }
  await expectRefused();

  const backup = join(shop.dir, "backup.log.gz");
  await shop.run("log", "export", backup);
  await shop.admin.streams.delete("LOG");
  expect((await shop.run("restore")).code).toBe(0);
  await expectRefused();

  await service.stop();
  await losePostgres();
  await shop.admin.streams.delete("LOG");
  expect((await shop.run("log", "import", backup)).code).toBe(0);
  await shop.start();
  await expectRefused();
});
