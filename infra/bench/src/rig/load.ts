import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { Delivery } from "@hookledger/sandbox";

const CONNECTIONS = 128;
const MAX_RUN_MS = 30 * 60_000;

export interface Load {
  port: number;
  count: number;
  /** The bytes of request number `index`. */
  request(index: number): Buffer;
  /** Requests a second. Without it, each connection sends again as soon as it is answered. */
  rate?: number;
}

export interface Sent {
  /** When each was due. A request that waits for a free connection is late by that much. */
  dueAt: Float64Array;
  answeredAt: Float64Array;
}

export function httpRequest(path: string, { headers, body }: Delivery): Buffer {
  const lines = Object.entries({ host: "127.0.0.1", ...headers, "content-length": Buffer.byteLength(body) }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  return Buffer.from(`POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
}

/** Posts over plain sockets, since an HTTP client would take as much of the machine as the server that it measures. */
export async function sendLoad({ port, count, request, rate }: Load): Promise<Sent> {
  const sent: Sent = { dueAt: new Float64Array(count), answeredAt: new Float64Array(count) };
  const idle = Array.from({ length: CONNECTIONS }, () => connect({ host: "127.0.0.1", port, noDelay: true }));
  const sockets = [...idle];
  await Promise.all(sockets.map((socket) => once(socket, "connect")));
  const asking = new Map<Socket, number>();
  const startedAt = performance.now();
  let [next, answered] = [0, 0];

  function sendDue(): void {
    while (next < count && idle.length > 0) {
      const dueAt = rate ? startedAt + (next * 1000) / rate : performance.now();
      if (dueAt > performance.now()) return;
      const socket = idle.shift() as Socket;
      sent.dueAt[next] = dueAt;
      asking.set(socket, next);
      socket.write(request(next++));
    }
  }

  const ticker = setInterval(sendDue, rate ? 1 : 1000);
  let giveUp: NodeJS.Timeout | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      giveUp = setTimeout(() => reject(new Error("the load did not end")), MAX_RUN_MS);
      for (const socket of sockets) {
        socket.on("error", reject).on("data", (chunk) => {
          // Every answer ends with its body's closing brace, and no header does.
          if (chunk.toString("latin1", 0, 5) === "HTTP/" && chunk[9] !== 0x32) reject(new Error(`refused: ${chunk}`));
          if (chunk.at(-1) !== 0x7d) return;
          sent.answeredAt[asking.get(socket) ?? 0] = performance.now();
          idle.push(socket);
          if (++answered === count) resolve();
          else sendDue();
        });
      }
      sendDue();
    });
    return sent;
  } finally {
    clearInterval(ticker);
    clearTimeout(giveUp);
    for (const socket of sockets) socket.destroy();
  }
}
