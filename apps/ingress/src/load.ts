import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";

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

/**
 * Bounds the open connections, and the bytes that large bodies hold. Anyone can use up either without a signature, by
 * sending slowly or not at all. So at a limit, the client that has kept ingress waiting longest is disconnected to make
 * room. A request that has arrived whole always keeps its place. If only those are left, the newcomer gets an
 * `OverloadError` before its body is read. `onClosed` is told why, whenever a connection is closed without an answer.
 */
export function shedLoad(server: FastifyInstance, limits: LoadLimits, onClosed: (cause: string) => void): void {
  limitConnections(server, limits.connections, onClosed);
  limitLargeBodies(server, limits.largeBodyBytes, onClosed);
}

function limitConnections(server: FastifyInstance, max: number, onClosed: (cause: string) => void): void {
  // Each connection with its unanswered request, in the order in which they last opened, sent whole headers or were
  // answered. Single bytes don't count, so a client can't keep its place by dribbling.
  const connections = new Map<Socket, IncomingMessage | null>();

  function moveToEnd(socket: Socket, request: IncomingMessage | null): void {
    if (connections.delete(socket)) connections.set(socket, request);
  }

  function makeRoom(newcomer: Socket): boolean {
    if (connections.size <= max) return true;
    for (const [socket, request] of connections) {
      if (socket === newcomer || request?.complete) continue;
      connections.delete(socket);
      socket.destroy();
      onClosed(`over ${max} connections were open, so the longest idle were closed`);
      if (connections.size <= max) return true;
    }
    return false;
  }

  // Even a 503 needs a connection. Past this many, a new one is closed unanswered.
  server.server.maxConnections = 2 * max;
  server.server.on("drop", () => onClosed(`${2 * max} connections were open, so new ones were closed`));
  server.server.on("connection", (socket) => {
    connections.set(socket, null);
    socket.once("close", () => connections.delete(socket));
    makeRoom(socket);
  });

  server.addHook("onRequest", ({ raw, method }, reply, next) => {
    moveToEnd(raw.socket, raw);
    // A probe must not call a busy instance dead.
    if (makeRoom(raw.socket) || method === "GET") return next();
    reply.header("connection", "close");
    next(new OverloadError(`over ${max} connections are waiting for an answer`));
  });

  server.addHook("onSend", ({ raw }, _reply, _payload, next) => {
    // A client that pipelines may have sent its next request already.
    if (connections.get(raw.socket) === raw) moveToEnd(raw.socket, null);
    next();
  });
}

function limitLargeBodies(server: FastifyInstance, maxBytes: number, onClosed: (cause: string) => void): void {
  // The oldest first.
  const reservations = new Map<IncomingMessage, number>();
  let reservedBytes = 0;

  function release(request: IncomingMessage): void {
    reservedBytes -= reservations.get(request) ?? 0;
    reservations.delete(request);
  }

  function makeRoom(bytes: number): boolean {
    for (const request of reservations.keys()) {
      if (reservedBytes + bytes <= maxBytes) break;
      if (request.complete) continue;
      release(request);
      request.socket.destroy();
      onClosed("too many large bodies were arriving, so the slowest were cut off");
    }
    return reservedBytes + bytes <= maxBytes;
  }

  server.addHook("onRequest", ({ raw, routeOptions: { bodyLimit } }, _reply, next) => {
    const { "transfer-encoding": chunked, "content-length": length = 0 } = raw.headers;
    const bytes = chunked ? bodyLimit : Number(length);
    // A body over the limit is refused unread.
    if (bytes <= SMALL_BODY_BYTES || bytes > bodyLimit) return next();
    if (!makeRoom(bytes)) return next(new OverloadError("too many bytes of large bodies are held"));
    reservedBytes += bytes;
    reservations.set(raw, bytes);
    next();
  });

  // This runs for a sender that has hung up too, which `onResponse` does not.
  server.addHook("onSend", ({ raw }, _reply, _payload, next) => {
    release(raw);
    next();
  });
}
