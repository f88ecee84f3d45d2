import { formatAmount, NO_CURRENCY } from "@hookledger/schemas";
import { SUSPENSE } from "../accounts.ts";
import { findAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import type { PaymentRow, ReviewRow } from "../books/rows.ts";
import { receive } from "../payments/save-payment.ts";
import { Refusal, requireAmount } from "../refusal.ts";
import { denominationOn, findAsset, findNetwork, isSameToken, settingsOf } from "../settings.ts";

/** A review, and the payment that it is about. */
export interface Matter {
  review: ReviewRow;
  payment: PaymentRow;
}

/** What keeps a payment that is held with no entry out of the journal, if anything does. */
export function whyNotBookable(books: Books, payment: PaymentRow): string | null {
  if (payment.source !== null && payment.asset === NO_CURRENCY)
    return "the provider has not yet said what currency this is in";
  const network = findNetwork(settingsOf(books), payment.network);
  if (!network || payment.postings.length > 0) return null;
  if (!findAsset(network, payment.contract)) {
    return `the asset is not listed: add ${payment.contract ?? "the coin"} to chains.${network.chain}.assets first`;
  }
  if (settingsOf(books).unconfirmed.some((token) => isSameToken(token, payment)))
    return `no node of ${network.chain} has confirmed the asset's decimals yet`;
  const address = findAddress(books, network, payment.address);
  if (!address) return `register the address ${payment.address} first`;
  // It would be in the books twice, as this payment and as a transfer.
  return address.kind === "treasury" ? "money that reaches a treasury address is a transfer: dismiss the review" : null;
}

/** Books a payment that was held with no entry into suspense, now that an operator vouches for it. */
export function vouchFor(books: Books, { review, payment }: Matter, amount: string | null): Matter {
  if (payment.postings.length > 0) return { review, payment };
  const network = findNetwork(settingsOf(books), payment.network);
  const { asset, decimals } = network ? denominationOn(network, payment.contract) : payment;
  const units = payment.units ?? (amount === null ? null : requireAmount(amount, decimals ?? 0));
  if (units === null)
    throw new Refusal("invalid", `nothing states how much this payment is: give its amount in ${asset}`);
  return {
    review: { ...review, asset, decimals, units },
    payment: receive(books, { ...payment, asset, decimals, units }, SUSPENSE, units),
  };
}

export function refuseOtherAmount({ units, decimals }: ReviewRow, amount: string | null): void {
  if (amount === null || units === null || decimals === null || requireAmount(amount, decimals) === units) return;
  const whole = formatAmount(units, decimals);
  throw new Refusal("invalid", `a review is resolved whole, and this one is of ${whole}: book a part as an adjustment`);
}
