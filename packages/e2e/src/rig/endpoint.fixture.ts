import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

/** A shop's endpoint, which checks each webhook with the scheme's own library. `answer` decides what it says. */
export async function startEndpoint() {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const endpoint = { secret, url: "", received: [], answer: (response) => response.writeHead(204).end(), stop };
  const server = createServer(async (request, response) => {
    const event = new Webhook(secret).verify(await text(request), request.headers);
    endpoint.received.push({ ...event, webhookId: request.headers["webhook-id"] });
    endpoint.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  endpoint.url = `http://127.0.0.1:${server.address().port}/paid`;

  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return endpoint;
}
