import { randomId } from "@hookledger/crypto";
import type { SignedSample } from "../source.ts";
import { sign } from "./signature.ts";
import { SAMPLE_MARK } from "./translate.ts";

export function signSample(secret: string): SignedSample {
  const id = randomId(SAMPLE_MARK);
  const price = { price_amount: 10, price_currency: "usd" };
  const body = JSON.stringify({ payment_id: id, order_id: id, payment_status: "finished", ...price });
  return {
    headers: sign(secret, Buffer.from(body)),
    body,
    meaning: `It pays the order ${id} with ${price.price_amount} USD of test money, on the subjects under "test.".`,
  };
}
