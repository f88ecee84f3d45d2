import { asWritten, type ChaingatewayChain, type ChaingatewayNotification } from "./notification.ts";

/** Webhooks and notifications each belong to one network of one chain. */
export interface Scope {
  blockchain: ChaingatewayChain;
  network: "mainnet" | "testnet";
}

interface Stored extends Scope {
  id: string;
  url: string;
  created_at: string;
  updated_at: string;
}

export interface ChaingatewayWebhook extends Stored {
  from: string | null;
  to: string | null;
  contractaddress: string | null;
  token_id: string | null;
  type: string | null;
  reference: string | null;
  is_active: boolean;
  is_invalid: boolean;
}

/** A notification as Chaingateway remembers it. */
export interface ChaingatewayRow extends Stored, ChaingatewayNotification {
  status: "pending" | "success" | "failed";
  success: boolean;
  attempts: number;
  response: string | null;
}

export interface Account {
  maxWebhooks: number;
  webhooks: Map<string, ChaingatewayWebhook>;
  rows: Map<string, ChaingatewayRow>;
  /** Makes one more attempt. The row is `pending` by the time this returns. */
  retry(row: ChaingatewayRow): void;
}

export function isIn(scope: Scope, item: Scope): boolean {
  return item.blockchain === scope.blockchain && item.network === scope.network;
}

export function matches(webhook: ChaingatewayWebhook, notification: ChaingatewayNotification): boolean {
  // The filter and the body name Tron's coin differently.
  const type = notification.type === "Tron" ? "TRX" : notification.type;
  const pairs = [
    [webhook.from, notification.from],
    [webhook.to, notification.to],
    [webhook.contractaddress, notification.contractaddress],
    [webhook.token_id, notification.tokenid],
    [webhook.type, type],
  ];
  return pairs.every(([filter, value]) => !filter || asWritten(filter) === value);
}
