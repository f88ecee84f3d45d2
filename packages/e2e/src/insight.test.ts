import { afterAll, beforeAll, expect, test } from "vitest";
import { prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { eventually } from "./rig/deployment.fixture.ts";

let shop;
let invoice;
let txid;
beforeAll(async () => {
  shop = await prepareChainShop(["ethereum"]);
  await shop.start();
  const customer = shop.on.ethereum;
  await customer.pay((await customer.invoice({ reference: "100%_over" })).address, "130");
  invoice = await customer.invoice({ reference: "100-short" });
  txid = await customer.pay(invoice.address, "60");
  await eventually(async () =>
    expect(await shop.client.invoices.get(invoice.id)).toMatchObject({ status: "underpaid" }),
  );
  await shop.client.invoices.cancel(invoice.id);
});
afterAll(() => shop.stop());

const references = async (text) => (await shop.client.search(text)).invoices.map(({ reference }) => reference);

test("one search finds an invoice by reference, txid, address or id, however they are pasted", async () => {
  for (const text of [
    "100-short",
    "100-",
    ` ${txid.toUpperCase()}\n`,
    txid.slice(2),
    invoice.address.toUpperCase(),
    invoice.id,
    `https://etherscan.io/tx/${txid}#eventlog`,
    `https://etherscan.io/address/${invoice.address}`,
  ]) {
    expect(await references(text), text).toEqual(["100-short"]);
  }
  expect(await Promise.all(["100%", "'; --"].map(references))).toEqual([["100%_over"], []]);
  expect(await shop.client.search(invoice.address)).toMatchObject({
    payments: [{ txid }],
    addresses: [{ kind: "invoice" }],
  });
});

test("a timeline runs from the raw delivery to the review, and says what it waits for", async () => {
  const { records, entries, events, reviews, explanation } = await shop.client.invoices.timeline(invoice.id);
  expect(records.filter(({ origin }) => origin === "webhook")).toMatchObject([{ body: expect.stringContaining(txid) }]);
  expect(entries).toMatchObject([{ amount: "60", txid }]);
  expect(events.map(({ subject }) => subject)).toEqual(await shop.subjectsOf("100-short"));
  expect(explanation).toEqual([
    "It closed underpaid, with 60 of 100 USDT. Do not ship.",
    `The payment of 60 USDT in ${txid} is confirmed, and 60 was credited to sales.`,
    `The review ${reviews[0].id} is waiting for an operator to credit, refund or dismiss the 60 USDT (underpaid).`,
  ]);

  await shop.client.reviews.resolve(reviews[0].id, { action: "dismiss", note: "Settled by mail." });
  const after = await shop.client.payments.timeline(reviews[0].payment_id);
  expect([after.records.at(-1).token, after.events.at(-1).type]).toEqual(["operator", "review.resolved"]);
});

test.each(["hour", "day"])("volume by %s counts an overpayment once", async (interval) => {
  const rows = await shop.client.volume({ interval });
  const total = (field) => rows.reduce((sum, row) => sum + BigInt(row[field]), 0n);
  expect([total("payments"), total("amount")]).toEqual([2n, 190n]);
  expect(await shop.client.volume({ interval, environment: "test" })).toEqual([]);
});
