import { z } from "zod";
import { name } from "../primitives.ts";

/** Holds a memo for each event that an endpoint has not taken. Its value is a `WebhookFailure`, as JSON. */
export const WEBHOOK_FAILURES_SCOPE = "webhook_failures";

/** Holds a memo for each failure that an operator wants sent again, under the same key. */
export function resendScope(endpoint: string): string {
  return `webhook_resends/${endpoint}`;
}

/** Keys sort by endpoint, and then as their sequences do. */
export function webhookFailureKey(endpoint: string, sequence: number): string {
  return `${endpoint}/${String(sequence).padStart(16, "0")}`;
}

export const webhookFailure = z
  .object({
    endpoint: z.string(),
    sequence: z.int(),
    event_id: z.string(),
    type: z.string(),
    attempts: z.int(),
    error: z.string(),
    failed_at: z.string().meta({ format: "date-time" }),
    retry_at: z.string().meta({ format: "date-time" }).nullable().describe("Null once it has been given up on."),
  })
  .meta({ id: "WebhookFailure" });
export type WebhookFailure = z.infer<typeof webhookFailure>;

export const resendRequest = z.strictObject({
  endpoint: name,
  sequence: z.int().min(1).optional().describe("Without one, all of the endpoint's failures are sent again."),
});
export type ResendRequest = z.input<typeof resendRequest>;
