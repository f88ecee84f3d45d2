import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A shop's endpoint. It keeps what it gets, and answers with `status`, which may be a promise. */
export async function startHook(status = 200) {
  const hook = { status, received: [], url: "" };
  const server = createServer(async (request, reply) => {
    hook.received.push({ headers: request.headers, body: await text(request) });
    reply.writeHead(await hook.status, { location: "/moved" }).end("noted");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${server.address().port}/hook`;
  return hook;
}

/** Calls a stand-in's API with its key: `call(standIn, "POST /invoices", {body})`. */
export async function call(standIn, line, { body, headers, signal } = {}) {
  const [method, path] = line.split(" ");
  const reply = await fetch(standIn.url + path, {
    method,
    signal,
    body: JSON.stringify(body),
    headers: { authorization: `Bearer ${standIn.apiKey}`, "content-type": "application/json", ...headers },
  });
  const raw = await reply.text();
  const json = reply.headers.get("content-type").includes("json") ? JSON.parse(raw) : undefined;
  return { status: reply.status, headers: reply.headers, raw, json };
}
