import type { Environment } from "./primitives.ts";

/** What the ledger asks a provider to make. */
export interface NewHostedInvoice {
  /** A repeat with the same key and fields gives the same invoice. */
  idempotencyKey: string;
  reference: string;
  /** A decimal number. */
  amount: string;
  /** The currency of the price, such as `USD`. */
  asset: string;
  environment: Environment;
  expiresInSeconds: number;
}
