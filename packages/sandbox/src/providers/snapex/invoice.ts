import { randomUUID } from "node:crypto";
import { z } from "zod";

const DEFAULT_EXPIRY_SECONDS = 3600;

export const invoiceStatus = z.enum(["open", "awaiting", "underpaid", "paid", "partially_paid", "expired"]);
export const environment = z.enum(["live", "test"]);

const amount = z.string().regex(/^(?=.*[1-9])\d+(\.\d+)?$/, "Expected a positive decimal string.");

export const invoiceRequest = z
  .object({
    amount_usd: amount.optional(),
    price_amount: amount.optional(),
    price_currency: z.string().optional(),
    external_id: z.string().max(191).optional(),
    description: z.string().optional(),
    environment: environment.optional(),
    fee_on: z.enum(["merchant", "customer"]).optional(),
    expires_in: z.int().min(60).max(86_400).optional(),
  })
  .refine((request) => request.amount_usd ?? (request.price_amount && request.price_currency), {
    path: ["amount_usd"],
    error: "Give amount_usd, or price_amount and price_currency.",
  });

export type SnapexInvoiceRequest = z.infer<typeof invoiceRequest>;
export type SnapexStatus = z.infer<typeof invoiceStatus>;

export interface SnapexInvoice {
  invoice_id: string;
  status: SnapexStatus;
  environment: z.infer<typeof environment>;
  external_id: string | null;
  description: string | null;
  amount_usd: string;
  charge_usd: string;
  credit_usd: string;
  pay_url: string;
  created_at: string;
  expires_at: string;
  paid_at: string | null;
  payment: { symbol: string; network: string; received_amount: string } | null;
}

/** An open invoice. The stand-in takes no fee, and to it every currency is worth a dollar. */
export function buildSnapexInvoice(request: SnapexInvoiceRequest): SnapexInvoice {
  const id = `INV-${randomUUID().replaceAll("-", "").toUpperCase().slice(0, 20)}`;
  const amountUsd = request.amount_usd ?? request.price_amount ?? "0";
  const now = Date.now();
  return {
    invoice_id: id,
    status: "open",
    environment: request.environment ?? "live",
    external_id: request.external_id ?? null,
    description: request.description ?? null,
    amount_usd: amountUsd,
    charge_usd: amountUsd,
    credit_usd: amountUsd,
    pay_url: `https://pay.snapex.example/${id}`,
    created_at: new Date(now).toISOString(),
    expires_at: new Date(now + (request.expires_in ?? DEFAULT_EXPIRY_SECONDS) * 1000).toISOString(),
    paid_at: null,
    payment: null,
  };
}

/** The invoice in a later status. `received` is in USDT: all of it for `paid`, and otherwise what it was before. */
export function advanceSnapexInvoice(invoice: SnapexInvoice, status: SnapexStatus, received?: string): SnapexInvoice {
  const isPaid = status === "paid";
  const hasCoin = invoice.payment !== null || received !== undefined || (status !== "open" && status !== "expired");
  const amount = received ?? (isPaid ? invoice.charge_usd : (invoice.payment?.received_amount ?? "0"));
  return {
    ...invoice,
    status,
    paid_at: isPaid ? (invoice.paid_at ?? new Date().toISOString()) : null,
    payment: hasCoin ? { symbol: "USDT", network: "tron", ...invoice.payment, received_amount: amount } : null,
  };
}
