import { createHmac, randomUUID } from "node:crypto";
import { LosslessNumber, stringify } from "lossless-json";
import type { Delivery } from "../delivery.ts";

/** The body that Chaingateway posts. */
export interface ChaingatewayNotification {
  id: string;
  webhook_id: string;
  from: string | null;
  to: string;
  blocknumber: string;
  datetime: string;
  tokenid: string | null;
  type: string;
  txid: string;
  contractaddress: string | null;
  /** Whole tokens. On the wire it is a JSON number with exactly these digits. */
  amount: string | null;
}

export type ChaingatewayTransfer = Pick<ChaingatewayNotification, "txid" | "to"> & Partial<ChaingatewayNotification>;

/** Each chain's `type` for its coin and for a token. Only `Tron`, `TRC20` and `ERC20` have been seen in real bodies. */
export const TYPES = {
  ethereum: { coin: "ETH", token: "ERC20" },
  bsc: { coin: "BNB", token: "BEP20" },
  polygon: { coin: "MATIC", token: "ERC20" },
  arbitrum: { coin: "ETH", token: "ERC20" },
  tron: { coin: "Tron", token: "TRC20" },
  bitcoin: { coin: "BTC", token: "BTC" },
} as const;

export type ChaingatewayChain = keyof typeof TYPES;

export function buildChaingatewayNotification(
  transfer: ChaingatewayTransfer,
  chain: ChaingatewayChain = "ethereum",
): ChaingatewayNotification {
  return {
    id: transfer.id ?? randomUUID(),
    webhook_id: transfer.webhook_id ?? randomUUID(),
    from: transfer.from ? asWritten(transfer.from) : null,
    to: asWritten(transfer.to),
    blocknumber: transfer.blocknumber ?? "1",
    datetime: transfer.datetime ?? new Date().toISOString().slice(0, 19).replace("T", " "),
    tokenid: transfer.tokenid ?? null,
    type: transfer.type ?? TYPES[chain][transfer.contractaddress ? "token" : "coin"],
    txid: transfer.txid,
    contractaddress: transfer.contractaddress ? asWritten(transfer.contractaddress) : null,
    amount: transfer.amount ?? null,
  };
}

/** The signature covers the txid alone. `tamper` changes the body after signing. */
export function signChaingatewayNotification(
  notification: ChaingatewayNotification,
  secret: string,
  tamper: Partial<ChaingatewayNotification> = {},
): Delivery {
  const signature = createHmac("sha256", secret).update(notification.txid).digest("base64");
  return {
    headers: { "content-type": "application/json", "x-signature": signature },
    body: stringify(withNumericAmount({ ...notification, ...tamper })) ?? "",
  };
}

export function withNumericAmount(fields: { amount: string | null }): object {
  return { ...fields, amount: fields.amount === null ? null : new LosslessNumber(fields.amount) };
}

/** Chaingateway writes EVM addresses in lower case. Base58 ones depend on their case. */
export function asWritten(address: string): string {
  return address.startsWith("0x") ? address.toLowerCase() : address;
}
