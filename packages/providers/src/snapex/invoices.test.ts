import { startSnapex } from "@hookledger/sandbox";
import { expect, onTestFinished, test } from "vitest";
import { deliveryRecord } from "../delivery-record.ts";
import { sourceOf } from "../registry.fixture.ts";

const WISH = {
  idempotencyKey: "clé 1",
  reference: "order-1",
  amount: "25.50",
  asset: "USD",
  environment: "test",
  expiresInSeconds: 600,
};

async function call({ url, ...request }) {
  const reply = await fetch(url, request);
  return { status: reply.status, text: await reply.text() };
}

test("an invoice is made once, however often it is asked for", async () => {
  const snapex = await startSnapex();
  onTestFinished(snapex.stop);
  const source = sourceOf({ config: { provider: "snapex", api_key: snapex.apiKey, api_url: snapex.url } });
  const create = async (wish) => deliveryRecord(source, await source.api.createInvoice(call, wish), "reconciler", 0);

  const [first, second] = [await create(WISH), await create(WISH)];
  const [{ invoice_id, pay_url }, ...others] = snapex.invoices();
  expect([second.key, others]).toEqual([first.key, []]);
  expect(first.facts).toMatchObject([
    { providerId: invoice_id, payUrl: pay_url, stage: "created", environment: "test", units: 2_550_000_000n },
  ]);
  await expect(create({ ...WISH, idempotencyKey: "another" })).rejects.toMatchObject({ kind: "conflict" });
  await expect(create({ ...WISH, idempotencyKey: "3", amount: "0" })).rejects.toMatchObject({ kind: "invalid" });
});
