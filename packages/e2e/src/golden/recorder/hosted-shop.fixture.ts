import { buildSnapexEvent, buildSnapexInvoice } from "@hookledger/sandbox";
import { expect } from "vitest";
import { all } from "../../rig/deployment.fixture.ts";
import { eventOf, paidEvent } from "../../rig/hosted-shop.fixture.ts";
import { startSnapexFor, variable } from "../outside.fixture.ts";

/** A shop whose invoices SnapEX hosts. Its log has a record of every outcome. */
export async function playHostedShop(deployment) {
  const { client, admin, settled, call } = deployment;
  const snapex = await startSnapexFor(deployment);
  const source = { provider: "snapex", secret: variable("SNAPEX_SECRET") };
  const api = { api_key: variable("SNAPEX_KEY"), api_url: variable("SNAPEX_URL") };
  await deployment.configure({ sources: { shop: { ...source, ...api } }, reconciler: { interval: "2s" } });
  const first = await deployment.start();

  const newInvoice = (reference) => buildSnapexInvoice({ amount_usd: "25.50", external_id: reference });
  async function send(...events) {
    for (const event of events) expect((await snapex.send(event)).status).toBe(200);
    await settled();
  }
  async function resolve(reference, decision) {
    const review = (await all(client.reviews.list({ status: "open" }))).find((each) => each.reference === reference);
    await client.reviews.resolve(review.id, { note: "As the provider's cabinet shows.", ...decision });
  }

  // Invoices that are made through the API. The webhook of the second is lost, so the reconciler finds its payment.
  for (const reference of ["made-here", "webhook-lost"]) {
    const { id } = await client.invoices.create({ source: "shop", reference, amount: "25.50", metadata: { cart: 7 } });
    const { invoice_id } = snapex.invoices().find(({ external_id }) => external_id === reference);
    await snapex.setStatus(invoice_id, "paid", { deliver: reference === "made-here" });
    await expect.poll(() => client.invoices.get(id)).toMatchObject({ status: "paid" });
  }
  await first.stop();
  const config = { sources: { shop: source } };
  await deployment.configure(config);
  const service = await deployment.start();

  for (const statuses of [
    ["open", "awaiting", "underpaid", "paid"],
    ["paid", "underpaid", "open"],
    ["expired", "paid"],
    ["open", "expired"],
  ]) {
    const invoice = newInvoice(statuses.join("-"));
    await send(...statuses.map((status) => eventOf(invoice, status)));
  }
  await send(paidEvent("rehearsal", { environment: "test", description: "naïve ✓" }));

  const refundedPart = newInvoice("part-refunded");
  await send(eventOf(newInvoice("part-credited"), "partially_paid"), eventOf(refundedPart, "partially_paid"));
  await resolve("part-credited", { action: "credit", amount: "10" });
  await resolve("part-refunded", { action: "refund", amount: "5", refund_txid: "sent-by-hand" });
  const overtaken = newInvoice("part-overtaken");
  await send(eventOf(overtaken, "partially_paid"), eventOf(overtaken, "paid"), eventOf(refundedPart, "paid"));

  const paid = paidEvent("extra");
  await send(paid, buildSnapexEvent("invoice.extra_payment", paid.data));
  await resolve("extra", { action: "dismiss" });
  await send(buildSnapexEvent("payout.sent", { payout_id: "P-1", amount: "5" }));
  await send(buildSnapexEvent("static_deposit.credited", { amount: "7" }));
  const fee = { debit: "sales", credit: "provider:shop", source: "shop", asset: "USD", amount: "0.3", note: "A fee." };
  await client.adjustments.book(fee);

  // JetStream drops a repeat within its duplicate window, so the window is shortened to let one reach the fold.
  const { duplicate_window } = (await admin.streams.info("LOG")).config;
  await admin.streams.update("LOG", { duplicate_window: 100_000_000 });
  const repeated = paidEvent("repeated");
  await send(repeated);
  await expect.poll(async () => (await snapex.send(repeated)).text).toContain("accepted");
  await admin.streams.update("LOG", { duplicate_window });

  await admin.jetstream().publish("log.delivery", new Uint8Array([0, 255, 10, 0]));
  await send(paidEvent("absurd", { amount_usd: "-1" }));
  const [, absurd] = await all(client.records.list({ outcome: "unreadable" }));
  await deployment.run("retranslate", "--dismiss", String(absurd.position));
  await send(paidEvent("nul\0reference"));
  const [{ id: paidId }] = await all(client.invoices.list({ reference: "repeated" }));
  expect((await call("POST", `/v1/invoices/${paidId}/cancel`)).status).toBeGreaterThanOrEqual(400);

  const open = newInvoice("still-open");
  await send(eventOf(open, "open"), eventOf(newInvoice("part-waiting"), "partially_paid"));
  return { service, config, inFlight: { openInvoice: open, deliveredEvent: repeated } };
}
