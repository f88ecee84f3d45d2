import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Stands before an EVM node and refuses its trace methods, until the test ends. Resolves with its URL. */
export async function startNodeWithoutTraces(url) {
  const refusal = JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code: -32601, message: "Method not found" } });
  const server = createServer(async (request, response) => {
    const body = await text(request);
    if (/trace/.test(JSON.parse(body).method)) return response.end(refusal);
    const reply = await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body });
    response.end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
