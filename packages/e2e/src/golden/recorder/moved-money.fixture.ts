import { startChainsFor } from "../outside.fixture.ts";
import { shopOf } from "./chain-shop.fixture.ts";

/** Release 0.1.0 credits all of 130 to an invoice of 100, and moves money to invoices that are paid or cancelled. */
export async function playMovedMoney(deployment) {
  const outside = await startChainsFor(deployment);
  const { ethereum, client, restart, resolve, untilInvoice } = shopOf(deployment, outside);
  const { config, running } = await restart();
  const [paid, open, cancelled] = await Promise.all(
    ["paid", "open", "cancelled"].map((name) => ethereum.invoice(name)),
  );
  await ethereum.pay(paid.address, "100", { status: "confirmed" });
  await client.invoices.cancel(cancelled.id);

  for (const invoice of [open, open, cancelled]) {
    const txid = await ethereum.pay(paid.address, "130", { status: "held", reason: "extra" });
    await resolve(txid, "credit", { invoice_id: invoice.id });
    await untilInvoice(invoice, "paid");
  }
  await deployment.settled();
  return { service: running[0], config, chains: await outside.saveChains() };
}
