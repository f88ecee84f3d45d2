import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all, TOKENS } from "./rig/deployment.fixture.ts";

const chain = "ethereum";
let shop;
let payer;
let service;
beforeAll(async () => {
  shop = await prepareChainShop([chain], { chain: { scan: true }, policy: { watch_period: "0s" } });
  payer = shop.on[chain];
  service = await shop.start();
});
afterAll(() => shop.stop());

async function register(kind, fields) {
  const address = payer.node.newAddress();
  return (await shop.client.addresses.register([{ chain, kind, address, ...fields }]))[0].address;
}

/** No provider tells of it, so only the scan can find it. */
async function payUnannounced(address, amount) {
  const txid = await payer.node.pay(payer.payment(address, amount));
  await payer.node.mine(2);
  return txid;
}

test("an operator corrects a customer's address and then retires it, and the scan still finds its money", async () => {
  const address = await register("deposit", { reference: "ann" });
  await shop.expectPayments(await payer.pay(address, "1")).toMatchObject([{ status: "confirmed", reference: "ann" }]);

  const correction = ["addresses", "correct", address, "--chain", chain, "--kind", "deposit", "--reference", "bob"];
  expect(await shop.run(...correction)).toMatchObject({ code: 0, stdout: expect.stringContaining("bob") });
  await shop.expectPayments(await payer.pay(address, "2")).toMatchObject([{ status: "confirmed", reference: "bob" }]);

  expect((await shop.run("addresses", "retire", address, "--chain", chain)).code).toBe(0);
  await shop.client.addresses.register([{ chain, kind: "pool", address }]);
  expect(await all(shop.client.addresses.list({ kind: "retired" }))).toMatchObject([
    { address, reference: "bob", former_uses: [{ reference: "ann" }, { kind: "deposit", reference: "bob" }] },
  ]);
  await shop
    .expectPayments(await payUnannounced(address, "4"))
    .toMatchObject([{ status: "held", reason: "retired_address", reference: "bob" }]);
  expect(await shop.run("replay", "--check")).toMatchObject({ code: 0 });
});

test("only an operator may correct or retire, and a list with an unknown address changes nothing", async () => {
  const known = { chain, address: await register("treasury") };
  const unknown = { chain, address: payer.node.newAddress() };
  const statusOf = async (verb, body, token) =>
    (await shop.call("POST", `/v1/addresses/${verb}`, { body, token })).status;
  expect(await statusOf("retire", [known], TOKENS.write)).toBe(403);
  expect(await statusOf("correct", { ...known, kind: "pool" }, TOKENS.write)).toBe(403);
  expect(await statusOf("retire", [known, unknown], TOKENS.operator)).toBe(404);
  expect(await statusOf("correct", { ...known, kind: "deposit" }, TOKENS.operator)).toBe(400);
  expect(await all(shop.client.addresses.list(known))).toMatchObject([{ kind: "treasury", former_uses: [] }]);
});

describe("a pool", () => {
  const order = (reference, fields) =>
    shop.client.invoices.create({ reference, chain, asset: "USDT", amount: "100", ...fields });
  const poolAlert = async () => (await shop.client.status()).alerts.find(({ name }) => name === "pool_low")?.detail;
  const fill = (length) =>
    shop.client.addresses.register(
      Array.from({ length }, () => ({ chain, kind: "pool", address: payer.node.newAddress() })),
    );

  test("is low a week before it runs dry, and when it is used up or retired", async () => {
    expect(await poolAlert(), "a shop with no pool").toBeUndefined();
    await shop.client.addresses.retire((await fill(1)).map(({ address }) => ({ chain, address })));
    expect(await poolAlert()).toBe("0 free");
    await fill(30);
    const draw = (from, length) => Promise.all(Array.from({ length }, (_, index) => order(`drawn-${from + index}`)));
    await draw(0, 15);
    expect(await poolAlert()).toBeUndefined();
    await draw(15, 1);
    expect(await poolAlert()).toBe("14 free, and 16 taken in the last 7 days");
    for (const { id } of await draw(16, 14)) await shop.client.invoices.cancel(id);
    expect(await poolAlert()).toMatch(/^0 free/);
    await expect(order("too-many")).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining("chains.ethereum.xpub"),
    });
  });

  test("keeps an address for its payer: the scan finds their next payment, and their next invoice gets it", async () => {
    await fill(2);
    const first = await order("first", { customer: "cy" });
    await payer.pay(first.address, "100");
    await shop.expectInvoice(first).toMatchObject({ status: "paid", customer: "cy" });
    const strangers = await order("strangers");
    await shop
      .expectPayments(await payUnannounced(first.address, "100"))
      .toMatchObject([{ status: "held", reason: "extra", invoice_id: first.id }]);

    await payer.node.mine(100);
    // The pool is empty, so this is refused until the books know that both blocks are final.
    const create = ["invoices", "create", "next", "100", "USDT", "--chain", chain, "--customer", "cy"];
    await expect.poll(() => shop.run(...create)).toMatchObject({ code: 0 });
    const [next, earlier] = await all(shop.client.invoices.list({ customer: "cy" }));
    expect([next.address, earlier.id]).toEqual([first.address, first.id]);
    await payer.pay(next.address, "100");
    await shop.expectInvoice(next).toMatchObject({ status: "paid" });
    await shop.expectInvoice(strangers).toMatchObject({ status: "open" });
    expect(await shop.run("replay", "--check")).toMatchObject({ code: 0 });
  });

  test("gets its addresses back under policy.reuse_after", async () => {
    await service.stop();
    await shop.configure({ ...shop.config, policy: { watch_period: "0s", reuse_after: "1s" } });
    await shop.start();
    const { address } = await order("reused");
    expect(await all(shop.client.invoices.list({ address }))).toMatchObject([
      { status: "open" },
      { status: "cancelled" },
    ]);
  });
});
