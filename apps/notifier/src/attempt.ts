import { signStandardWebhook } from "@hookledger/crypto";
import { counter, readMemos, type ServiceContext, writeMemos } from "@hookledger/runtime";
import {
  type CallOutside,
  type LedgerEvent,
  OutsideError,
  WEBHOOK_FAILURES_SCOPE,
  type WebhookFailure,
  webhookFailureKey,
} from "@hookledger/schemas";
import type { Endpoint } from "./endpoint.ts";

const ANSWER_TIMEOUT_MS = 15_000;
const GONE = 410;

const webhooks = counter("webhooks_total", "Attempts to send an event to an endpoint.", ["endpoint", "outcome"]);

export interface Sender extends ServiceContext {
  endpoint: Endpoint;
  call: CallOutside;
  /** The sequences of the endpoint's events that are on the list of failures. */
  listed: Set<number>;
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

/** Puts an event on the list of failures that the API shows, or with null takes it off. */
export function listFailure(
  { bus, endpoint, listed }: Sender,
  event: LedgerEvent,
  failure: Pick<WebhookFailure, "attempts" | "error" | "retry_at"> | null,
): Promise<void> {
  const { sequence, id, type } = event;
  if (failure) listed.add(sequence);
  else listed.delete(sequence);
  const entry: WebhookFailure | null = failure && {
    endpoint: endpoint.name,
    sequence,
    event_id: id,
    type,
    failed_at: new Date().toISOString(),
    ...failure,
  };
  const memo = { key: webhookFailureKey(endpoint.name, sequence), value: entry && JSON.stringify(entry) };
  return writeMemos(bus, "notifier", WEBHOOK_FAILURES_SCOPE, [memo]);
}

/** Learns which of the endpoint's events were listed before this process started. */
export async function recallFailures({ bus, endpoint, listed }: Sender): Promise<void> {
  for (const value of (await readMemos(bus, WEBHOOK_FAILURES_SCOPE)).values()) {
    const failure: WebhookFailure = JSON.parse(value);
    if (failure.endpoint === endpoint.name) listed.add(failure.sequence);
  }
}
