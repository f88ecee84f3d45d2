import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { bytesOf, SAMPLES, SECRET, sourceOf } from "@hookledger/providers/testing";
import { connectBus, createLogger, ensureStreams } from "@hookledger/runtime";
import { testNats } from "@hookledger/sandbox/testing";
import { decodeRecord, LOG_STREAM } from "@hookledger/schemas";
import { startIngress } from "./ingress.ts";

export const OLD_SECRET = "whsec_old-secret";

/** Ingress on a NATS of its own, with a source for each provider under that provider's name. */
export async function startRig(limits = {}) {
  const nats = await testNats();
  const link = await startLink(nats.url);
  const lines = [];
  const logger = createLogger("info", { write: (line) => lines.push(JSON.parse(line)) });
  const bus = await connectBus({ url: link.url, logger });
  await ensureStreams(bus);
  const sources = SAMPLES.map((sample) => sourceOf(sample, sample.config.provider, [SECRET, OLD_SECRET]));
  const start = (port = 0) =>
    startIngress({ bus, logger }, { listener: { host: "127.0.0.1", port }, sources, isLogSynced: true, limits });
  const ingress = await start();
  const head = async () => (await bus.admin.streams.info(LOG_STREAM)).state.last_seq;

  async function request(path, init = {}) {
    const response = await fetch(ingress.url + path, init);
    return { status: response.status, headers: response.headers, body: await response.json() };
  }

  return {
    nats,
    link,
    bus,
    logger,
    ingress,
    start,
    request,
    head,
    deliveryLines: () => lines.filter(({ msg }) => msg === "delivery"),
    clearLines: () => lines.splice(0),
    post(sample, content, { headers = {}, secret = SECRET, at = Date.now() } = {}) {
      const body = bytesOf(content);
      const signed = { ...sample.sign(secret, body, at), ...headers };
      return request(`/hooks/${sample.config.provider}`, { method: "POST", body, headers: signed });
    },
    /** Sends a signed delivery without its last byte, once ingress has taken up its headers. */
    async postUnfinished(sample, content, url = ingress.url) {
      const body = bytesOf(content);
      const headers = { host: "ingress", expect: "100-continue", "content-length": body.length };
      const fields = Object.entries({ ...headers, ...sample.sign(SECRET, body, Date.now()) });
      const socket = connect(Number(new URL(url).port), "127.0.0.1").setEncoding("utf8");
      socket.write(`POST /hooks/${sample.config.provider} HTTP/1.1\r\n`);
      socket.write(`${fields.map(([name, value]) => `${name}: ${value}\r\n`).join("")}\r\n`);
      await once(socket, "data");
      socket.write(body.subarray(0, -1));
      const reply = socket.toArray().then((chunks) => chunks.join(""));
      return { reply, finish: () => socket.write(body.subarray(-1)), hangUp: () => socket.end() };
    },
    async recordsAfter(position) {
      const positions = Array.from({ length: (await head()) - position }, (_, index) => position + index + 1);
      const messages = await Promise.all(positions.map((seq) => bus.admin.streams.getMessage(LOG_STREAM, { seq })));
      return messages.map(({ data }) => decodeRecord(data));
    },
    async stop() {
      await ingress.stop();
      await bus.close();
      link.close();
      await nats.stop();
    },
  };
}

/** A TCP relay to NATS that can hold all traffic, which is how a frozen server looks to its client. */
async function startLink(natsUrl: string) {
  const target = new URL(natsUrl);
  const sockets = new Set<Socket>();
  const server = createServer((client) => {
    const upstream = connect(Number(target.port), target.hostname);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      sockets.add(from.setNoDelay());
      from.on("data", (chunk) => to.write(chunk));
      from.on("error", () => to.destroy());
      from.on("close", () => to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(natsUrl);
  url.host = `127.0.0.1:${server.address().port}`;
  return {
    url: url.href,
    freeze() {
      for (const socket of sockets) socket.pause();
    },
    thaw() {
      for (const socket of sockets) socket.resume();
    },
    close: () => server.close(),
  };
}
