import type { Network } from "@hookledger/schemas";
import { findAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import { blockId, paymentId, transferId } from "../books/ids.ts";
import type { BlockRow, TransactionRow } from "../books/rows.ts";
import type { Timing } from "../invoices/tenancy.ts";
import { findNetwork, settingsOf } from "../settings.ts";
import { classify } from "./classify.ts";
import { type Sighting, settlePayment } from "./settle-payment.ts";
import { dropTransfer, settleTransfer } from "./settle-transfer.ts";

/** Block timestamps are whole seconds, so a block may have been mined up to this much after its own time. */
const TIMESTAMP_GRAIN_MS = 999;

/** A transaction, with all that is known of where it stands. */
export interface Evidence {
  network: Network;
  transaction: TransactionRow;
  block: BlockRow | null;
}

/**
 * Brings a transaction's payments and transfers in line with its claims, its reading and its block. It works from
 * those alone, never from what has just changed, so repeats and any order of arrival end the same.
 */
export function settleTransaction(books: Books, transaction: TransactionRow): void {
  const network = findNetwork(settingsOf(books), transaction.network);
  if (!network) return;
  const block =
    transaction.blockHash === null ? null : books.require("blocks", blockId(network.id, transaction.blockHash));
  const evidence = { network, transaction, block };
  const { txid } = transaction;
  const { madeAt } = timingOf(evidence, null, books.now);

  const sightings = new Map<string, Sighting>();
  const transferIds = new Set<string>();
  for (const movement of transaction.reading?.movements ?? []) {
    const { from, to, contract, units } = movement;
    if (units === 0n) continue;
    const { payment, transfer } = classify(books, network, movement, madeAt);
    if (transfer) {
      const id = transferId(network.id, txid, movement);
      transferIds.add(id);
      settleTransfer(books, evidence, id, movement, transfer);
    }
    if (to !== null && (payment === "ours" || (payment === "stranger" && isClaimed(transaction, to)))) {
      const id = paymentId(network.id, txid, to, contract);
      const earlier = sightings.get(id);
      sightings.set(id, { to, contract, from: earlier?.from ?? from, units: (earlier?.units ?? 0n) + units });
    }
  }
  for (const claim of transaction.claims) {
    const { to, contract } = claim;
    if (!findAddress(books, network, to) || !classify(books, network, claim, madeAt).payment) continue;
    const id = paymentId(network.id, txid, to, contract);
    if (!sightings.has(id)) sightings.set(id, { to, contract, from: null, units: null });
  }
  for (const id of transaction.paymentIds.filter((each) => !sightings.has(each))) {
    const { address, contract } = books.require("payments", id);
    if (address !== null) sightings.set(id, { to: address, contract, from: null, units: null });
  }

  for (const [id, sighting] of sightings) settlePayment(books, evidence, id, sighting);
  for (const id of transaction.transferIds.filter((each) => !transferIds.has(each))) dropTransfer(books, evidence, id);

  const allTransferIds = new Set([...transaction.transferIds, ...transferIds]);
  if (sightings.size > transaction.paymentIds.length || allTransferIds.size > transaction.transferIds.length) {
    books.put("transactions", { ...transaction, paymentIds: [...sightings.keys()], transferIds: [...allTransferIds] });
  }
}

/** A payment was made by its block's time, or by our first sight of it if that came first. */
export function timingOf({ transaction, block }: Evidence, address: string | null, announcedAt: number): Timing {
  const seenAt = Math.min(transaction.seenAt ?? announcedAt, transaction.seenBefore[address ?? ""] ?? Infinity);
  return { seenAt, madeAt: Math.min(seenAt, block ? block.time + TIMESTAMP_GRAIN_MS : Infinity) };
}

function isClaimed({ claims }: TransactionRow, address: string): boolean {
  return claims.some(({ to }) => to === address);
}
