import type { Network } from "@hookledger/schemas";
import { Refusal } from "./refusal.ts";
import type { AddressRow, SettingsRow } from "./rows.ts";

// The addresses from which a network's invoices draw. With an `xpub` they are that key's alone, so a key that has been
// replaced serves no further invoice. Without one, they are those that the shop has registered.

export interface Pool {
  network: string;
  /** Null where the shop fills the pool. */
  sequence: string | null;
}

export function poolOn({ sequences }: SettingsRow, network: string): Pool {
  return { network, sequence: sequences[network] ?? null };
}

export function poolId({ network, sequence }: Pool): string {
  return `${network}/${sequence}`;
}

export function isInPool(row: AddressRow, { network, sequence }: Pool): boolean {
  if (row.kind !== "pool" || !(network in row.networks)) return false;
  return sequence === null ? !row.stocked : row.derivation?.sequence === sequence;
}

/** Longest idle first. A wallet finds its money only if few addresses are skipped, so a key's go in order of index. */
export function byTurn({ sequence }: Pool): (a: AddressRow, b: AddressRow) => number {
  const rank = ({ derivation, ordinal }: AddressRow): number => (sequence && derivation ? derivation.index : ordinal);
  return (a, b) => a.freeAt - b.freeAt || rank(a) - rank(b);
}

export function emptyPool({ chain }: Network): Refusal {
  return new Refusal("conflict", `the pool on ${chain} has no free address: add some, or name an address`);
}
