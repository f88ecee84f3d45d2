import { afterAll, beforeAll, expect, test } from "vitest";
import { prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

let shop;
beforeAll(async () => {
  shop = await prepareHostedShop();
  const { secret, apiKey, url } = shop.snapex;
  const sources = {
    shop: { provider: "snapex", secret, api_key: apiKey, api_url: url },
    keyless: { provider: "snapex", secret: "whsec_other" },
  };
  await shop.configure({ ...shop.config, sources });
  for (const service of ["ledger", "ingress"]) await shop.start([service]);
});
afterAll(() => shop.stop());

const create = (reference, fields = {}, idempotencyKey = undefined) =>
  shop.client.invoices.create({ source: "shop", reference, amount: "25.50", ...fields }, { idempotencyKey });
const atProvider = (reference) => shop.snapex.invoices().filter(({ external_id }) => external_id === reference);

test("an invoice is made at the provider, and its webhook pays the same invoice", async () => {
  const invoice = await create("order-1", { metadata: { cart: 7 } });
  const [theirs] = atProvider("order-1");
  expect(invoice).toMatchObject({
    status: "open",
    amount: "25.5",
    asset: "USD",
    pay_url: theirs.pay_url,
    metadata: { cart: 7 },
  });

  await shop.snapex.setStatus(theirs.invoice_id, "paid");
  await shop.settled();
  expect(await shop.published("invoice.paid.>")).toMatchObject([{ data: { id: invoice.id, metadata: { cart: 7 } } }]);
});

test("one key makes one invoice, at once or after the provider has failed, and refuses another body", async () => {
  shop.snapex.faults.add({ kind: "status", status: 500 });
  const [first, second] = await Promise.all([create("order-2", {}, "key"), create("order-2", {}, "key")]);
  expect([second.id, (await create("order-2", {}, "key")).id]).toEqual([first.id, first.id]);
  expect(atProvider("order-2")).toHaveLength(1);

  await expect(create("order-3", {}, "key")).rejects.toMatchObject({ kind: "idempotency_key_reused" });
  expect(atProvider("order-3")).toEqual([]);
});

test("a reference is taken whether its invoice is hosted or on a chain", async () => {
  const onChain = (reference, digit) =>
    shop.client.invoices.create({
      reference,
      chain: "ethereum",
      asset: "USDT",
      amount: "1",
      address: `0x${digit.repeat(40)}`,
    });
  await Promise.all([create("hosted"), onChain("chained", "1")]);
  for (const call of [() => create("hosted"), () => create("chained"), () => onChain("hosted", "2")])
    await expect(call()).rejects.toMatchObject({ kind: "conflict" });
  expect(await create("chained", { environment: "test" })).toMatchObject({ environment: "test" });
});

test.each([
  [{ source: "keyless" }, /set sources.keyless.api_key/],
  [{ source: "nobody" }, /source: nobody is not configured/],
  [{ amount: "1e3" }, /amount must be a decimal/],
  [{ address: "0x" }, /address|source/],
])("%o is refused by name", async (fields, message) => {
  await expect(create("refused", fields)).rejects.toMatchObject({
    kind: "invalid",
    message: expect.stringMatching(message),
  });
});
