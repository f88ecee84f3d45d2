import { formatAmount, type InvoiceView } from "@hookledger/schemas";
import type { InvoiceRow } from "../books/rows.ts";
import { amountView, timeView } from "./values.ts";

export function invoiceView(invoice: InvoiceRow): InvoiceView {
  const { decimals, hosted } = invoice;
  const due = dueUnits(invoice);
  return {
    id: invoice.id,
    version: invoice.version,
    reference: invoice.reference,
    status: invoice.status,
    environment: invoice.environment,
    source: invoice.source,
    chain: invoice.chain,
    asset: invoice.asset,
    address: invoice.address,
    amount: amountView(invoice.units, decimals),
    amount_received: formatAmount(invoice.receivedUnits, decimals),
    amount_pending: formatAmount(invoice.pendingUnits, decimals),
    amount_due: amountView(due, decimals),
    created_at: timeView(invoice.createdAt),
    expires_at: timeView(invoice.expiresAt),
    paid_at: timeView(invoice.paidAt),
    metadata: invoice.metadata,
    payment_uri: due !== null && due > 0n && invoice.dueAt !== null ? paymentUri(invoice, due) : null,
    pay_url: hosted?.payUrl ?? null,
    provider: hosted ? invoice.network : null,
    provider_invoice: hosted?.object ?? null,
  };
}

function dueUnits({ status, units, countedUnits }: InvoiceRow): bigint | null {
  if (status === "paid") return 0n;
  return units === null ? null : units - countedUnits;
}

/** EIP-681 on an EVM chain and BIP-21 on Bitcoin. Tron has no such standard. */
function paymentUri({ network, address, contract, decimals }: InvoiceRow, units: bigint): string | null {
  const [namespace, chainId] = network.split(":");
  if (namespace === "bitcoin") return `bitcoin:${address}?amount=${formatAmount(units, decimals)}`;
  if (namespace !== "eip155") return null;
  if (contract === null) return `ethereum:${address}@${chainId}?value=${units}`;
  return `ethereum:${contract}@${chainId}/transfer?address=${address}&uint256=${units}`;
}
