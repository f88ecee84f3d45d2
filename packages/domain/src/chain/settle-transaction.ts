import type { Fact } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import { runStep } from "../books/faults.ts";
import { blockId } from "../books/ids.ts";
import { denominationOn } from "../books/places.ts";
import type { PaymentRow, TransactionRow } from "../books/rows.ts";
import { findNetwork, settingsOf } from "../books/settings.ts";
import { advancePayment, BLANK_PAYMENT, recheckPayment } from "../payments/lifecycle.ts";
import { type Match, matchPayment } from "../payments/match-payment.ts";
import { type Evidence, findingOf, inBlock, isOwnMove, type ObservedPayment, observe, timingOf } from "./evidence.ts";
import type { Scope } from "./scope.ts";
import { dropTransfer, settleTransfer } from "./settle-transfer.ts";
import { awaitDecimals, awaitDepth, requiredDepth } from "./waits.ts";

const LARGEST_UNITS = 2n ** 256n;

/**
 * Brings a transaction's payments and transfers in line with its claims, its reading and its block. It works from
 * those alone, never from what has just changed, so repeats and any order of arrival end the same. With a scope, it
 * leaves the rest of the transaction as it is.
 */
export function settleTransaction(books: Books, transaction: TransactionRow, scope: Scope | null = null): void {
  const { network, txid } = transaction;
  const retry = (): Fact[] => [{ type: "transaction.announced", network, txid, claim: null }];
  const step: RunStep = (name, change) => runStep(books, { name, retry }, change);
  step(transaction.id, () => settleEach(books, transaction, scope, step));
}

type RunStep = (name: string, change: () => void) => boolean;

/** Each payment and transfer is a step of its own, so a rule that throws on one leaves the others settled. */
function settleEach(books: Books, transaction: TransactionRow, scope: Scope | null, step: RunStep): void {
  const network = findNetwork(settingsOf(books), transaction.network);
  if (!network) return;
  const block =
    transaction.blockHash === null ? null : books.require("blocks", blockId(network.id, transaction.blockHash));
  const evidence = { network, transaction, block };
  const { payments, transfers } = observe(books, evidence, scope);

  const [hadPayments, hadTransfers] = [new Set(transaction.paymentIds), new Set(transaction.transferIds)];
  const transferIds = new Set(hadTransfers);
  const paymentIds = new Set(scope ? hadPayments : []);
  for (const [id, transfer] of transfers)
    if (step(id, () => settleTransfer(books, evidence, id, transfer, hadTransfers.has(id)))) transferIds.add(id);
  for (const [id, observed] of payments) {
    const isKnown = hadPayments.has(id);
    if (!isKnown && isOwnMove(books, observed)) continue;
    if (step(id, () => settlePayment(books, evidence, id, observed, isKnown)) || isKnown) paymentIds.add(id);
  }
  if (!scope) for (const id of hadTransfers) if (!transfers.has(id)) step(id, () => dropTransfer(books, evidence, id));

  if (paymentIds.size > hadPayments.size || transferIds.size > hadTransfers.size) {
    const settled = books.require("transactions", transaction.id);
    books.put("transactions", { ...settled, paymentIds: [...paymentIds], transferIds: [...transferIds] });
  }
}

/** Puts what the chain shows into a payment's row. Its lifecycle decides what follows from that. */
function settlePayment(
  books: Books,
  evidence: Evidence,
  id: string,
  observed: ObservedPayment,
  isKnown: boolean,
): void {
  const { network, transaction, block } = evidence;
  const known = isKnown ? books.require("payments", id) : null;
  const finding = findingOf(books, evidence, observed, known);
  const before = known ? recheckPayment(books, known, finding) : { ...BLANK_PAYMENT, id, createdAt: books.now };
  if (!before) return;

  const { to, from, contract, units } = observed;
  const match = matchPayment(books, network, observed, timingOf(evidence, to, before.createdAt));
  const depth = requiredDepth(network, contract, sizeOf(observed, match), transaction.reading?.maturity);
  const { asset, decimals } = denominationOn(network, contract);
  const { blockNumber, blockTime, confirmations } = inBlock(block);
  const { kind, invoiceId, reference, expected } = ownerOf(match);
  // The fields are named one by one, since V8 is slow at each further spread and this runs for every payment.
  const payment: PaymentRow = {
    ...before,
    environment: network.environment,
    network: network.id,
    chain: network.chain,
    txid: transaction.txid,
    deliveryId: transaction.deliveryId,
    from,
    address: to,
    units,
    contract,
    asset,
    decimals,
    blockNumber,
    blockTime,
    confirmations,
    kind,
    invoiceId,
    reference,
    expected,
    reason: null,
    creditedUnits: 0n,
    confirmedAt: null,
    basis: finding.basis,
    requiredDepth: depth,
  };
  // A payment that has failed waits for nothing, and one with no amount needs no decimals.
  const final =
    finding.failure === null &&
    awaitDepth(books, block?.id, depth) &&
    (units === null || awaitDecimals(books, transaction, contract));
  advancePayment(books, payment, match, finding, final);
}

function ownerOf({
  depositor,
  invoice,
  hold,
}: Match): Pick<PaymentRow, "kind" | "invoiceId" | "reference" | "expected"> {
  if (depositor !== null) return { kind: "deposit", invoiceId: null, reference: depositor, expected: false };
  const expected = invoice !== null && hold === null;
  return { kind: "invoice", invoiceId: invoice?.id ?? null, reference: invoice?.reference ?? null, expected };
}

/** Splitting a payment must not lower the depth that it needs. One of which nothing tells the size needs the most. */
function sizeOf({ units, contract }: ObservedPayment, { invoice }: Match): bigint {
  const invoiced = invoice?.contract === contract ? invoice.units : null;
  if (units === null) return invoiced ?? LARGEST_UNITS;
  return invoiced !== null && invoiced > units ? invoiced : units;
}
