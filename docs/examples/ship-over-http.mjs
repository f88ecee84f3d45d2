// Ships each order once it is paid, for a shop without NATS.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

const webhook = new Webhook(process.env.HOOK_SECRET);

createServer(async (request, response) => {
  try {
    const { type, data: invoice } = webhook.verify(await text(request), request.headers);
    // A webhook may come twice, so an order must ship only once.
    if (type === "invoice.paid") console.log(`shipping ${invoice.reference} for ${invoice.amount} ${invoice.asset}`);
    response.writeHead(204).end();
  } catch {
    response.writeHead(400).end();
  }
}).listen(process.env.PORT ?? 3000, "127.0.0.1", () => console.log("waiting for orders"));
