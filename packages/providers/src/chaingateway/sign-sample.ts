import { randomBytes, randomUUID } from "node:crypto";
import { FAMILIES } from "@hookledger/chains/address";
import { signText } from "@hookledger/crypto";
import type { Network } from "@hookledger/schemas";
import type { SignedSample } from "../source.ts";

/** It names no recipient, so not even an unverified payment appears on an invoice. */
export function signSample(secret: string, { family, chain }: Network): SignedSample {
  const txid = FAMILIES[family].txidPrefix + randomBytes(32).toString("hex");
  return {
    headers: { "x-signature": signText(secret, txid) },
    body: JSON.stringify({ id: randomUUID(), webhook_id: randomUUID(), txid, to: null, amount: null }),
    meaning: `It announces the made-up transaction ${txid}. That is not on ${chain}, so nothing is booked.`,
  };
}
