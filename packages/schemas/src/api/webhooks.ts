import { z } from "zod";
import { name } from "../primitives.ts";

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
