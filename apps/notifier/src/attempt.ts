import { signStandardWebhook } from "@hookledger/crypto";
import { counter, type ServiceContext } from "@hookledger/runtime";
import { type CallOutside, type LedgerEvent, OutsideError } from "@hookledger/schemas";
import type { Endpoint } from "./endpoint.ts";
import type { FailureList } from "./failure-list.ts";

const ANSWER_TIMEOUT_MS = 15_000;
const GONE = 410;

const webhooks = counter("webhooks_total", "Attempts to send an event to an endpoint.", ["endpoint", "outcome"]);

export interface Sender extends ServiceContext {
  endpoint: Endpoint;
  call: CallOutside;
  failures: FailureList;
}

/** Posts an event once. It resolves with null if the endpoint took it. */
export async function post(
  { endpoint, call, logger }: Sender,
  event: LedgerEvent,
  body: string,
): Promise<OutsideError | null> {
  const startedAt = Date.now();
  const headers = {
    "content-type": "application/json",
    ...signStandardWebhook(endpoint.keys, event.id, startedAt, body),
  };
  const failure = await call({ url: endpoint.url, method: "POST", headers, body, timeoutMs: ANSWER_TIMEOUT_MS }).then(
    ({ status }) =>
      status < 300 ? null : new OutsideError(`${new URL(endpoint.url).host} answered ${status}`, { status }),
    (error) => (error instanceof OutsideError ? error : Promise.reject(error)),
  );
  const outcome = failure ? "failed" : "delivered";
  webhooks.inc({ endpoint: endpoint.name, outcome });
  logger.info(
    {
      delivery: event.delivery,
      event: event.id,
      type: event.type,
      outcome,
      error: failure?.message,
      duration_ms: Date.now() - startedAt,
    },
    "webhook",
  );
  return failure;
}

/** How long until the next attempt, or null if there is to be none. */
export function retryGapMs(
  { retryGapsMs }: Endpoint,
  attempts: number,
  { status, retryAfterMs }: OutsideError,
): number | null {
  const gapMs = retryGapsMs[attempts - 1];
  return gapMs === undefined || status === GONE ? null : Math.max(gapMs, retryAfterMs ?? 0);
}
