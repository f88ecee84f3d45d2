import { type FailureReason, type Network, sumUnits } from "@hookledger/schemas";
import type { BlockRow, InBlock, TransactionRow } from "../books/rows.ts";
import type { Timing } from "../invoices/tenancy.ts";

/** Block timestamps are whole seconds, so a block may have been mined up to this much after its own time. */
const TIMESTAMP_GRAIN_MS = 999;

/** A transaction, with all that is known of where it stands. */
export interface Evidence {
  network: Network;
  transaction: TransactionRow;
  block: BlockRow | null;
}

/** What a transaction moved of one asset to one address. `units` is null where the chain shows none. */
export interface Sighting {
  to: string;
  contract: string | null;
  from: string | null;
  units: bigint | null;
}

/** A payment was made by its block's time, or by our first sight of it if that came first. */
export function timingOf({ transaction, block }: Evidence, address: string | null, announcedAt: number): Timing {
  const seenAt = Math.min(transaction.seenAt ?? announcedAt, transaction.seenBefore[address ?? ""] ?? Infinity);
  return { seenAt, madeAt: Math.min(seenAt, block ? block.time + TIMESTAMP_GRAIN_MS : Infinity) };
}

/** Why an announced payment that the chain does not show has failed, or null if it may yet be true. */
export function failureOf({ transaction }: Evidence, sighting: Sighting): FailureReason | null {
  const { reading, failure } = transaction;
  if (!reading) return failure;
  if (reading.reverted) return "reverted";
  const mayBeHidden = sighting.contract === null && !reading.complete && shownUnits(transaction, sighting) === 0n;
  return mayBeHidden ? null : "not_as_announced";
}

/** It leaves out which addresses are ours, so that registering one never undoes a decision. */
export function basisOf({ transaction, block }: Evidence, sighting: Sighting): string | null {
  if (!block) return null;
  const units = shownUnits(transaction, sighting);
  return `${block.hash}/${units > 0n || transaction.reading?.complete ? units : "unknown"}`;
}

/** Whether the transaction is still in the block on which a row was decided. */
export function isInSameBlock({ block }: Evidence, { basis }: InBlock): boolean {
  return block !== null && basis?.split("/")[0] === block.hash;
}

function shownUnits({ reading }: TransactionRow, { to, contract }: Sighting): bigint {
  const movements = reading?.movements.filter(
    (each) => each.to === to && each.contract === contract && each.tokenId === null,
  );
  return sumUnits(movements?.map(({ units }) => units) ?? []);
}
