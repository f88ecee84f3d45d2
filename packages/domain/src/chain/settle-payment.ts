import type { Books } from "../books/books.ts";
import type { PaymentRow } from "../books/rows.ts";
import { decidePayment, holdPayment, isIdleDust, reviewOnceListed } from "../payments/decide-payment.ts";
import { type Match, matchPayment } from "../payments/match-payment.ts";
import { reversePayment } from "../payments/reverse-payment.ts";
import { BLANK_PAYMENT, savePayment } from "../payments/save-payment.ts";
import { denominationOn, placeOn } from "../settings.ts";
import { basisOf, type Evidence, failureOf, isInSameBlock, type Sighting, timingOf } from "./evidence.ts";
import { awaitDecimals, awaitDepth, inBlock, requiredDepth } from "./required-depth.ts";

const LARGEST_UNITS = 2n ** 256n;

/** A decision stands for as long as the chain shows the same. Any other payment is worked out afresh. */
export function settlePayment(books: Books, evidence: Evidence, id: string, sighting: Sighting): void {
  let before = evidence.transaction.paymentIds.includes(id) ? books.require("payments", id) : null;
  if (before?.status === "confirmed" || before?.status === "held") {
    if (before.basis === basisOf(evidence, sighting)) {
      reviewOnceListed(books, evidence.network, before);
      return;
    }
    before = reversePayment(books, before, isInSameBlock(evidence, before) ? "restated" : "reorg");
  }
  if (before && staysGone(evidence, sighting, before)) {
    // Until its transaction is given up on, a reversed payment may still return.
    const expected = before.status === "reversed" && before.expected && evidence.transaction.look === "wanted";
    savePayment(books, { ...before, expected });
  } else {
    advance(books, evidence, sighting, before ?? { ...BLANK_PAYMENT, id, createdAt: books.now });
  }
}

/** Only the chain brings back a payment that has failed or was reversed. Another announcement does not. */
function staysGone(evidence: Evidence, sighting: Sighting, { status }: PaymentRow): boolean {
  if (sighting.units !== null || (status !== "failed" && status !== "reversed")) return false;
  return evidence.block === null || (status === "reversed" && failureOf(evidence, sighting) !== null);
}

/** Takes a payment as far as the evidence allows. */
function advance(books: Books, evidence: Evidence, sighting: Sighting, before: PaymentRow): void {
  const { network, transaction, block } = evidence;
  const { to, from, contract, units } = sighting;
  const match = matchPayment(books, network, sighting, timingOf(evidence, to, before.createdAt));
  const depth = requiredDepth(network, contract, sizeOf(sighting, match));
  const payment: PaymentRow = {
    ...before,
    ...placeOn(network),
    ...denominationOn(network, contract),
    ...inBlock(block),
    ...ownerOf(match),
    ...{ txid: transaction.txid, deliveryId: transaction.deliveryId, from, address: to, units },
    ...{ reason: null, creditedUnits: 0n, confirmedAt: null },
    basis: basisOf(evidence, sighting),
    requiredDepth: depth,
  };

  if (units === null) {
    const failure = failureOf(evidence, sighting);
    if (failure) savePayment(books, { ...payment, status: "failed", reason: failure, expected: false });
    else if (awaitDepth(books, block?.id, depth)) holdPayment(books, payment, "unverifiable");
    else savePayment(books, { ...payment, status: "detected" });
  } else if (awaitDepth(books, block?.id, depth) && awaitDecimals(books, transaction, contract)) {
    decidePayment(books, { ...payment, units }, match);
  } else {
    const expected = payment.expected && !isIdleDust(books, { ...payment, units }, match);
    savePayment(books, { ...payment, status: "confirming", confirmations: block?.depth ?? 0, expected });
  }
}

function ownerOf({ address, invoice, hold }: Match): Pick<PaymentRow, "kind" | "invoiceId" | "reference" | "expected"> {
  if (address?.kind === "deposit") {
    return { kind: "deposit", invoiceId: null, reference: address.reference, expected: false };
  }
  const expected = invoice !== null && hold === null;
  return { kind: "invoice", invoiceId: invoice?.id ?? null, reference: invoice?.reference ?? null, expected };
}

/** Splitting a payment must not lower the depth that it needs. One of which nothing tells the size needs the most. */
function sizeOf({ units, contract }: Sighting, { invoice }: Match): bigint {
  const invoiced = invoice?.contract === contract ? invoice.units : null;
  if (units === null) return invoiced ?? LARGEST_UNITS;
  return invoiced !== null && invoiced > units ? invoiced : units;
}
