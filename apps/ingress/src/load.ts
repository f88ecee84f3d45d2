import type { FastifyInstance, FastifyRequest } from "fastify";

export const MAX_BODY_BYTES = 256 * 1024;
/** Ordinary deliveries are smaller. The cap on connections bounds them, so large bodies can't crowd them out. */
const SMALL_BODY_BYTES = 8192;

export interface LoadLimits {
  appends: number;
  largeBodyBytes: number;
  connections: number;
}

export const LOAD_LIMITS: LoadLimits = { appends: 1024, largeBodyBytes: 32 * 1024 * 1024, connections: 2048 };

/** Ingress has no room for a request. The message says what is used up. */
export class OverloadError extends Error {}

/** Turns a request away before its body is read, if there are too many connections or too many bytes held. */
export function shedLoad(server: FastifyInstance, limits: LoadLimits): void {
  const reservations = new WeakMap<FastifyRequest, number>();
  let reservedBytes = 0;
  let connections = 0;

  // Even a 503 needs a connection. Past this many, a new one is closed unanswered.
  server.server.maxConnections = 2 * limits.connections;
  server.server.on("connection", (socket) => {
    connections++;
    socket.once("close", () => connections--);
  });

  server.addHook("onRequest", (request, reply, next) => {
    // A probe must not call a busy instance dead.
    if (connections > limits.connections && request.method !== "GET") {
      reply.header("connection", "close");
      return next(new OverloadError(`over ${limits.connections} connections are open`));
    }
    const { "transfer-encoding": chunked, "content-length": length = 0 } = request.headers;
    const bytes = chunked ? MAX_BODY_BYTES : Number(length);
    // A body over the limit is refused unread.
    if (bytes <= SMALL_BODY_BYTES || bytes > MAX_BODY_BYTES) return next();
    if (reservedBytes + bytes > limits.largeBodyBytes) return next(new OverloadError("too many bytes are being read"));
    reservedBytes += bytes;
    reservations.set(request, bytes);
    next();
  });

  // This runs for a sender that has hung up too, which `onResponse` does not.
  server.addHook("onSend", (request, _reply, _payload, next) => {
    reservedBytes -= reservations.get(request) ?? 0;
    reservations.delete(request);
    next();
  });
}
