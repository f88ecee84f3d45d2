import { createHmac } from "node:crypto";
import { randomId } from "@hookledger/crypto";
import type { Delivery } from "../delivery.ts";

/** The body that SnapEX Pay posts. */
export interface SnapexEvent<Data = object> {
  id: string;
  type: string;
  created_at: string;
  data: Data;
}

export interface SnapexSigning {
  /** The time that is signed. Now by default. */
  time?: Date;
  /** Changes the body after it is signed. */
  tamper?(body: string): string;
}

export function buildSnapexEvent<Data extends object>(type: string, data: Data): SnapexEvent<Data> {
  return { id: randomId("evt"), type, created_at: new Date().toISOString(), data: structuredClone(data) };
}

/** The key is the secret's whole text, `whsec_` included. */
export function signSnapexEvent(event: SnapexEvent, secret: string, signing: SnapexSigning = {}): Delivery {
  const body = JSON.stringify(event);
  const timestamp = String(Math.floor((signing.time?.getTime() ?? Date.now()) / 1000));
  return {
    headers: {
      "content-type": "application/json",
      "webhook-id": event.id,
      "webhook-timestamp": timestamp,
      "webhook-signature": `v1=${createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex")}`,
    },
    body: signing.tamper?.(body) ?? body,
  };
}
