import { signTimestamped } from "@hookledger/crypto";
import type { Sample } from "../sample.fixture.ts";

export const INVOICE = {
  invoice_id: "INV-7Q2",
  status: "paid",
  environment: "live",
  external_id: "order-1",
  amount_usd: "100.50",
  pay_url: "https://pay.example/INV-7Q2",
  expires_at: "2027-01-01T11:00:00Z",
  paid_at: "2027-01-01T10:30:00Z",
  payment: { symbol: "USDT", network: "tron", received_amount: "100.5" },
};

export const snapexSample: Sample = {
  config: { provider: "snapex" },
  network: null,
  body: (serial) => ({ id: `evt_${serial}`, type: "invoice.paid", created_at: "2027-01-01T10:30:01Z", data: INVOICE }),
  keys: ["id", "type", "data", ...Object.keys(INVOICE)],
  unreadable: '{"id": "evt_1", "type": ',
  signatureHeader: "webhook-signature",
  sign(secret, body, at) {
    const timestamp = String(Math.floor(at / 1000));
    return { "webhook-timestamp": timestamp, "webhook-signature": signTimestamped(secret, timestamp, body) };
  },
};
