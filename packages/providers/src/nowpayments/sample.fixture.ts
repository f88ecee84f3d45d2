import type { Sample } from "../sample.fixture.ts";
import { sign } from "./signature.ts";

export const PAYMENT = {
  payment_id: 5000000001,
  parent_payment_id: null,
  invoice_id: 4000000001,
  payment_status: "finished",
  order_id: "order-1",
  price_amount: 19.9,
  price_currency: "eur",
  pay_amount: 0.0004,
  actually_paid: 0.0004,
  pay_currency: "btc",
  fee: { serviceFee: 0, currency: "btc" },
  updated_at: 1798799400000,
};

export const nowpaymentsSample: Sample = {
  config: { provider: "nowpayments", environment: "live" },
  network: null,
  body: (serial) => ({ ...PAYMENT, payment_id: 5000000000 + serial }),
  keys: Object.keys(PAYMENT),
  unreadable: '{"payment_id": 1, "payment_status": "teleported"}',
  signatureHeader: "x-nowpayments-sig",
  sign,
};
