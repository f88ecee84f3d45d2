// Ships each order once it is paid.
import { subscribe } from "hookledger/client";

const options = { url: process.env.NATS_URL, name: "shipping", subject: "invoice.paid.>" };

await subscribe(options, async ({ data: invoice }) => {
  // If this throws, the event comes again. It may also come again after a crash, so an order must ship only once.
  console.log(`shipping ${invoice.reference} for ${invoice.amount} ${invoice.asset}`);
});
console.log("waiting for orders");
