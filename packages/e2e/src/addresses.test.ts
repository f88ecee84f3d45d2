import { afterAll, beforeAll, expect, test } from "vitest";
import { prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all, TOKENS } from "./rig/deployment.fixture.ts";

const chain = "ethereum";
let shop;
let payer;
beforeAll(async () => {
  shop = await prepareChainShop([chain], { chain: { scan: true }, policy: { watch_period: "0s" } });
  payer = shop.on[chain];
  await shop.start();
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
