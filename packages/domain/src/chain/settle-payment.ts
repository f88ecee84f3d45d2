import { sumUnits } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { PaymentRow } from "../books/rows.ts";
import { decidePayment, holdPayment, isIdleDust } from "../payments/decide-payment.ts";
import { type Match, matchPayment } from "../payments/match-payment.ts";
import { reversePayment } from "../payments/reverse-payment.ts";
import { BLANK_PAYMENT, savePayment } from "../payments/save-payment.ts";
import { denominationOn, placeOn } from "../settings.ts";
import { awaitDepth, inBlock, requiredDepth } from "./required-depth.ts";
import { type Evidence, timingOf } from "./settle-transaction.ts";

/** What a transaction moved of one asset to one address. `units` is null where the chain shows none. */
export interface Sighting {
  to: string;
  contract: string | null;
  from: string | null;
  units: bigint | null;
}

export function settlePayment(books: Books, evidence: Evidence, id: string, sighting: Sighting): void {
  const { network, transaction, block } = evidence;
  const basis = basisOf(evidence, sighting);
  let before = transaction.paymentIds.includes(id) ? books.require("payments", id) : null;
  if (before?.status === "confirmed" || before?.status === "held") {
    if (before.basis === basis) return;
    before = reversePayment(books, before, block && before.basis?.startsWith(`${block.hash}/`) ? "restated" : "reorg");
  }
  if (before && sighting.units === null && (before.status === "reversed" || (before.status === "failed" && !block))) {
    // Only the chain brings it back. Until it is given up on, a reversed one may still return.
    const expected = before.status === "reversed" && before.expected && transaction.look === "wanted";
    savePayment(books, { ...before, expected });
    return;
  }

  const createdAt = before?.createdAt ?? books.now;
  const match = matchPayment(books, network, sighting, timingOf(evidence, sighting.to, createdAt));
  const depth = requiredDepth(network, sighting.contract, sizeOf(sighting, match));
  const deposit = match.address?.kind === "deposit";
  const payment: PaymentRow = {
    ...(before ?? BLANK_PAYMENT),
    ...placeOn(network),
    ...denominationOn(network, sighting.contract),
    ...inBlock(block),
    id,
    kind: deposit ? "deposit" : "invoice",
    reason: null,
    txid: transaction.txid,
    from: sighting.from,
    address: sighting.to,
    units: sighting.units,
    creditedUnits: 0n,
    expected: match.invoice !== null && match.hold === null,
    basis,
    requiredDepth: depth,
    createdAt,
    confirmedAt: null,
    invoiceId: match.invoice?.id ?? null,
    reference: (deposit ? match.address?.reference : match.invoice?.reference) ?? null,
  };

  if (sighting.units === null) {
    const failure = failureOf(evidence, sighting);
    if (failure) savePayment(books, { ...payment, status: "failed", reason: failure, expected: false });
    else if (awaitDepth(books, block?.id, depth)) holdPayment(books, payment, "unverifiable");
    else savePayment(books, { ...payment, status: "detected" });
    return;
  }
  const verified = { ...payment, units: sighting.units };
  if (awaitDepth(books, block?.id, depth)) {
    decidePayment(books, verified, match);
  } else {
    const expected = payment.expected && !isIdleDust(books, verified, match);
    savePayment(books, { ...payment, status: "confirming", confirmations: block?.depth ?? 0, expected });
  }
}

/** Splitting a payment must not lower the depth that it needs. A payment of unknown size needs the most. */
function sizeOf({ units, contract }: Sighting, { invoice }: Match): bigint {
  if (units === null) return invoice?.contract === contract ? (invoice.units ?? 0n) : 2n ** 256n;
  return invoice?.contract === contract && invoice.units !== null && invoice.units > units ? invoice.units : units;
}

/** Why an announced payment that the chain does not show has failed, or null if it may yet be true. */
function failureOf({ transaction }: Evidence, { to, contract }: Sighting): PaymentRow["reason"] {
  const { reading, failure } = transaction;
  if (!reading) return failure;
  if (reading.reverted) return "reverted";
  const mayBeHidden = contract === null && !reading.complete && shownUnits(transaction, to, contract) === 0n;
  return mayBeHidden ? null : "not_as_announced";
}

/** It leaves out which addresses are ours, so that registering one never undoes a decision. */
function basisOf({ transaction, block }: Evidence, { to, contract }: Sighting): string | null {
  if (!block) return null;
  const units = shownUnits(transaction, to, contract);
  return `${block.hash}/${units > 0n || transaction.reading?.complete ? units : "unknown"}`;
}

function shownUnits({ reading }: Evidence["transaction"], to: string, contract: string | null): bigint {
  const movements = reading?.movements.filter(
    (each) => each.to === to && each.contract === contract && each.tokenId === null,
  );
  return sumUnits(movements?.map(({ units }) => units) ?? []);
}
