import { randomId, signTimestamped } from "@hookledger/crypto";
import type { SignedSample } from "../source.ts";

export function signSample(secret: string, at: number): SignedSample {
  const [id, reference] = [randomId("evt"), randomId("sample")];
  const [time, timestamp] = [new Date(at).toISOString(), String(Math.floor(at / 1000))];
  const invoice = { invoice_id: reference, external_id: reference, status: "paid", amount_usd: "10", paid_at: time };
  const data = { ...invoice, environment: "test" };
  const body = JSON.stringify({ id, type: "invoice.paid", created_at: time, data });
  return {
    headers: {
      "webhook-id": id,
      "webhook-timestamp": timestamp,
      "webhook-signature": signTimestamped(secret, timestamp, body),
    },
    body,
    meaning: `It pays the invoice ${reference} with ${data.amount_usd} USD of test money, on the subjects under "test.".`,
  };
}
