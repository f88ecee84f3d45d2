import type { Fact, Movement } from "@hookledger/schemas";
import { findAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import { blockId, paymentId, transferId } from "../books/ids.ts";
import type { TransactionRow } from "../books/rows.ts";
import { runStep } from "../faults.ts";
import { findNetwork, settingsOf } from "../settings.ts";
import { classify, type Meaning } from "./classify.ts";
import { type Evidence, type Sighting, timingOf } from "./evidence.ts";
import { settlePayment } from "./settle-payment.ts";
import { dropTransfer, settleTransfer, type Transfer } from "./settle-transfer.ts";

/**
 * Brings a transaction's payments and transfers in line with its claims, its reading and its block. It works from
 * those alone, never from what has just changed, so repeats and any order of arrival end the same.
 */
export function settleTransaction(books: Books, transaction: TransactionRow): void {
  const { network, txid } = transaction;
  const retry = (): Fact[] => [{ type: "transaction.announced", network, txid, claim: null }];
  const step: RunStep = (name, change) => runStep(books, { name, retry }, change);
  step(transaction.id, () => settleEach(books, transaction, step));
}

type RunStep = (name: string, change: () => void) => boolean;

/** Each payment and transfer is a step of its own, so a rule that throws on one leaves the others settled. */
function settleEach(books: Books, transaction: TransactionRow, step: RunStep): void {
  const network = findNetwork(settingsOf(books), transaction.network);
  if (!network) return;
  const block =
    transaction.blockHash === null ? null : books.require("blocks", blockId(network.id, transaction.blockHash));
  const evidence = { network, transaction, block };
  const { madeAt } = timingOf(evidence, null, books.now);
  const movements = (transaction.reading?.movements ?? [])
    .filter(({ units }) => units > 0n)
    .map((movement) => ({ ...movement, ...classify(books, network, movement, madeAt) }));
  const transfers = transfersIn(evidence, movements);
  const sightings = sightingsIn(books, evidence, movements, madeAt);

  const [hadPayments, hadTransfers] = [new Set(transaction.paymentIds), new Set(transaction.transferIds)];
  const transferIds = new Set(hadTransfers);
  const paymentIds: string[] = [];
  for (const [id, transfer] of transfers)
    if (step(id, () => settleTransfer(books, evidence, id, transfer))) transferIds.add(id);
  for (const [id, sighting] of sightings)
    if (step(id, () => settlePayment(books, evidence, id, sighting)) || hadPayments.has(id)) paymentIds.push(id);
  for (const id of hadTransfers) if (!transfers.has(id)) step(id, () => dropTransfer(books, evidence, id));

  if (paymentIds.length > hadPayments.size || transferIds.size > hadTransfers.size)
    books.put("transactions", { ...transaction, paymentIds, transferIds: [...transferIds] });
}

/** By id. Movements of one asset between the same two addresses add up. */
function transfersIn({ network, transaction }: Evidence, movements: (Movement & Meaning)[]): Map<string, Transfer> {
  const transfers = new Map<string, Transfer>();
  for (const movement of movements) {
    if (movement.transfer === null) continue;
    const id = transferId(network.id, transaction.txid, movement);
    const units = (transfers.get(id)?.units ?? 0n) + movement.units;
    transfers.set(id, { ...movement, units, direction: movement.transfer });
  }
  return transfers;
}

/** By id: the payments that the chain shows, then those that are only claimed, then those that it showed before. */
function sightingsIn(
  books: Books,
  { network, transaction }: Evidence,
  movements: (Movement & Meaning)[],
  madeAt: number,
): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  const claimed = new Set(transaction.claims.map(({ to }) => to));
  for (const { from, to, contract, units, payment } of movements) {
    if (to === null || payment === null || (payment === "stranger" && !claimed.has(to))) continue;
    const id = paymentId(network.id, transaction.txid, to, contract);
    const earlier = sightings.get(id);
    sightings.set(id, { to, contract, from: earlier?.from ?? from, units: (earlier?.units ?? 0n) + units });
  }

  const addUnshown = (to: string, contract: string | null): void => {
    const id = paymentId(network.id, transaction.txid, to, contract);
    if (!sightings.has(id)) sightings.set(id, { to, contract, from: null, units: null });
  };
  for (const claim of transaction.claims) {
    const mayPay = findAddress(books, network, claim.to) && classify(books, network, claim, madeAt).payment;
    if (mayPay) addUnshown(claim.to, claim.contract);
  }
  for (const id of transaction.paymentIds.filter((each) => !sightings.has(each))) {
    const { address, contract } = books.require("payments", id);
    if (address !== null) addUnshown(address, contract);
  }
  return sightings;
}
