import { sumUnits } from "@hookledger/schemas";
import { REFUNDS_DUE } from "../accounts.ts";
import type { PaymentRow } from "../books/rows.ts";

/** How much of a payment stands to the credit of an account. */
export function shareOf({ postings }: PaymentRow, account: string): bigint {
  return sumUnits(
    postings.map(({ debit, credit, units }) => (credit === account ? units : debit === account ? -units : 0n)),
  );
}

/** Owed back, whether or not it has been sent. */
export function refundedUnits({ postings }: PaymentRow): bigint {
  return sumUnits(postings.map(({ credit, units }) => (credit === REFUNDS_DUE ? units : 0n)));
}

/** A payment less its refunds. */
export function keptUnits(payment: PaymentRow): bigint {
  return (payment.units ?? 0n) - refundedUnits(payment);
}
