import { createHmac } from "node:crypto";

/** The headers of the Standard Webhooks scheme, with one signature for each key, so that a receiver can rotate. */
export function signStandardWebhook(
  keys: Uint8Array[],
  id: string,
  atMs: number,
  body: string,
): Record<string, string> {
  const timestamp = String(Math.floor(atMs / 1000));
  const signatures = keys.map(
    (key) => `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`,
  );
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signatures.join(" ") };
}
