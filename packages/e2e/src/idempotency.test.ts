import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { all, eventually } from "./rig/deployment.fixture.ts";
import { prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

let shop;
let ledger;

async function restartWith(...names) {
  await ledger?.stop();
  const { secret, apiKey, url } = shop.snapex;
  await shop.configure({
    ...shop.config,
    sources: { shop: { provider: "snapex", secret, api_key: apiKey, api_url: url } },
    api: { tokens: Object.fromEntries(names.map((name) => [name, { token: tokenOf(name), role: "operator" }])) },
  });
  ledger = await shop.start(["ledger"]);
}

beforeAll(async () => {
  shop = await prepareHostedShop();
  await restartWith("ann", "bob", "cy");
});
afterAll(() => shop.stop());

const tokenOf = (name) => `the-secret-token-of-${name}`;
const post = (name, key, path, body) =>
  shop.call("POST", path, { body, token: tokenOf(name), headers: { "idempotency-key": key } });

/** Credits the customer who is named like the key, so that their balance shows each effect. */
const credit = (name, key, amount) =>
  post(name, key, "/v1/adjustments", {
    chain: "ethereum",
    asset: "USDT",
    amount,
    debit: "sales",
    credit: `customer:${key}`,
    note: "Goodwill.",
  });
const balanceOf = async (key) => (await all(shop.client.balances.list({ account: `customer:${key}` })))[0].balance;

const host = (name, key, reference, fields = {}) =>
  post(name, key, "/v1/invoices", { source: "shop", reference, amount: "25.50", metadata: { cart: 7 }, ...fields });
const atProvider = (reference) => shop.snapex.invoices().filter(({ external_id }) => external_id === reference);

const statusesOf = (answers) => answers.map(({ status }) => status);
const expectSame = (retry, first) => expect([first.status, retry.status, retry.body]).toEqual([201, 201, first.body]);

test("a retry has no second effect after its token is replaced by one of another name", async () => {
  await restartWith("retired");
  const [entry, invoice] = [await credit("retired", "rotated", "5"), await host("retired", "hosted", "rotated")];
  await restartWith("ann", "bob", "cy");

  expectSame(await credit("ann", "rotated", "5"), entry);
  expectSame(await host("ann", "hosted", "rotated"), invoice);
  expect([await balanceOf("rotated"), atProvider("rotated").length]).toEqual(["5", 1]);
  // The retry has used the key, so the new token can't use it for another call.
  const others = [await credit("ann", "rotated", "6"), await host("ann", "hosted", "another")];
  expect([statusesOf(others), atProvider("another")]).toEqual([[422, 422], []]);
});

test("one call under several tokens at once has one effect", async () => {
  const key = randomUUID();
  const [first, ...others] = await Promise.all(["ann", "bob", "cy"].map((name) => credit(name, key, "5")));
  for (const other of others) expectSame(other, first);
  expect(await balanceOf(key)).toBe("5");

  const [mine, theirs] = await Promise.all(["ann", "bob"].map((name) => host(name, `host-${key}`, key)));
  expect([mine.status, theirs.body.id, atProvider(key).length]).toEqual([201, mine.body.id, 1]);
});

test("tokens that use one key for different calls are independent, and each call can be retried by any", async () => {
  const key = randomUUID();
  const calls = Object.entries({ ann: "1", bob: "10" });
  const firsts = await Promise.all(calls.map(([name, amount]) => credit(name, key, amount)));
  for (const [index, [name, amount]] of calls.entries()) expectSame(await credit(name, key, amount), firsts[index]);
  expectSame(await credit("cy", key, "10"), firsts[1]);

  const reused = [await credit("ann", key, "10"), await credit("bob", key, "1"), await credit("cy", key, "100")];
  expect([statusesOf(reused), await balanceOf(key)]).toEqual([[422, 422, 422], "11"]);
});

test("of different calls that one token makes at once with one key, one takes effect", async () => {
  const key = randomUUID();
  const answers = await Promise.all(["1", "10", "100"].map((amount) => credit("ann", key, amount)));
  expect(statusesOf(answers).sort()).toEqual([201, 422, 422]);
  expect(await balanceOf(key)).toBe(answers.find(({ status }) => status === 201).body.amount);
});

test("a call that has several records is done once under two tokens", async () => {
  const addresses = Array.from({ length: 600 }, (_, n) => `0x${String(n + 1).padStart(40, "0")}`);
  const body = addresses.map((address) => ({ chain: "ethereum", kind: "pool", address }));
  const { applied } = (await shop.settled()).log;
  expectSame(await post("ann", "pool", "/v1/addresses", body), await post("bob", "pool", "/v1/addresses", body));
  const folded = await shop.sql`select outcome from records where position > ${applied} order by position`;
  expect(folded.map(({ outcome }) => outcome)).toEqual(["applied", "applied", "duplicate", "duplicate"]);
});

test("an invoice that the provider made for a call that broke off goes to the retry of another token", async () => {
  shop.snapex.faults.add({ kind: "hang", takesEffect: true, only: /^POST/ });
  const brokenOff = host("ann", "unanswered", "unanswered").catch(() => null);
  await eventually(() => expect(atProvider("unanswered")).toHaveLength(1));
  await ledger.stop("SIGKILL");
  expect(await brokenOff).toBeNull();
  await restartWith("ann", "bob", "cy");

  expect(await host("bob", "unanswered", "unanswered")).toMatchObject({ status: 201, body: { metadata: { cart: 7 } } });
  expect(atProvider("unanswered")).toHaveLength(1);
});

// The digests are those that version 0.1.0 made for these calls of the token `ann`.
describe("a key that version 0.1.0 left", () => {
  test("in the books still makes a retry a duplicate, and another call of its token a 422", async () => {
    const origin = { kind: "request", token: "ann", fingerprint: "bc2fb4020ca508ae5f924948a7ffd1b8" };
    const usdt = { network: "eip155:1", contract: "0xdac17f958d2ee523a2206206994597c13d831ec7", asset: "USDT" };
    const entry = { debit: "sales", credit: "customer:released", by: "ann", note: "Goodwill.", reference: null };
    const facts = [{ type: "adjustment.book", environment: "live", ...usdt, decimals: 6, units: "5000000", ...entry }];
    const key = "46e53843ea4db4cdcd0ed570a60ef4c7";
    const record = { format: 1, id: "rec_released", at: Date.now(), key, origin, facts, problem: null };
    await shop.admin.jetstream().publish("log.request", `${JSON.stringify(record)}\n`);
    await shop.settled();

    const call = (name, amount) => credit(name, "released", amount);
    const answers = [await call("ann", "5"), await call("ann", "6"), await call("bob", "5"), await call("cy", "10")];
    expect([statusesOf(answers), await balanceOf("released")]).toEqual([[201, 422, 201, 201], "15"]);
  });

  test("at the provider still gives a retry its invoice", async () => {
    const made = await fetch(`${shop.snapex.url}/invoices`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${shop.snapex.apiKey}`,
        "content-type": "application/json",
        "idempotency-key": "23d1c89ce91f09c0b75cf49f93a28d98",
      },
      body: JSON.stringify({ amount_usd: "25.5", external_id: "released", environment: "live", expires_in: 900 }),
    });
    const { pay_url } = (await made.json()).data;
    expect(await host("ann", "broken-off", "released", { expires_in: 900 })).toMatchObject({
      status: 201,
      body: { pay_url },
    });
  });
});
