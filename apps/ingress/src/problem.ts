import { STATUS_CODES } from "node:http";
import type { FastifyReply } from "fastify";

const RETRY_AFTER_SECONDS = 5;

/** Answers with an error as RFC 9457 has it. */
export function sendProblem(reply: FastifyReply, status: number, detail: string): FastifyReply {
  if (status === 405) reply.header("allow", "POST");
  if (status === 503) reply.header("retry-after", RETRY_AFTER_SECONDS);
  return reply.code(status).type("application/problem+json").send({ title: STATUS_CODES[status], status, detail });
}
