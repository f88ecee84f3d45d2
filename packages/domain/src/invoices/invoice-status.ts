import type { HostedStage, InvoiceStatus } from "@hookledger/schemas";
import { REFUNDS_DUE } from "../accounts.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";
import { refundedUnits, shareOf } from "../payments/shares.ts";
import { isEnough } from "./totals.ts";

const HOSTED_STATUS: Record<HostedStage, InvoiceStatus> = {
  created: "open",
  awaiting: "open",
  processing: "processing",
  underpaid: "underpaid",
  expired: "expired",
  partially_paid: "partially_paid",
  // The provider says that it is paid, and yet the money is not all in the books.
  paid: "processing",
};

/** Derives a status from an invoice's payments. `invoice` holds their totals. */
export function invoiceStatus(invoice: InvoiceRow, payments: PaymentRow[], closed: boolean): InvoiceStatus {
  const { hosted, countedUnits } = invoice;
  if (hosted) {
    const enough = invoice.units === null ? hosted.stage === "paid" : isEnough(invoice, countedUnits);
    if (enough && payments.some(({ status }) => status === "confirmed")) return "paid";
    // The provider has had it all, so nothing more will come to make up for what was refunded.
    if (hosted.stage === "paid" && payments.some((payment) => refundedUnits(payment) > 0n)) return "partially_paid";
    return HOSTED_STATUS[hosted.stage];
  }
  if (isEnough(invoice, countedUnits)) return "paid";
  if (payments.some(isUnderWay)) return "processing";
  if (!closed) return countedUnits > 0n ? "underpaid" : "open";
  if (countedUnits > 0n || payments.some(isPartOwedBack)) return "partially_paid";
  return invoice.cancelledAt === null ? "expired" : "cancelled";
}

export function isUnderWay({ status, expected }: PaymentRow): boolean {
  return expected && (status === "detected" || status === "confirming");
}

/** It can no longer help to pay the invoice, but the shop has it until the refund is sent. */
function isPartOwedBack(payment: PaymentRow): boolean {
  return payment.shortfallHandled && shareOf(payment, REFUNDS_DUE) > 0n;
}
