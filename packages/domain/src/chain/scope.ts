import type { Claim, Movement } from "@hookledger/schemas";

/** Picks the movements and claims of a transaction that have to be settled. It takes each payment whole or not at all. */
export type Scope = (route: Pick<Movement, "to" | "contract">) => boolean;

/**
 * A claim concerns one asset at one address. The first to name an address concerns all of its assets, because money for
 * an address that is not ours is only kept once somebody has announced it.
 */
export function scopeOf(claim: Claim, isFirstOfAddress: boolean): Scope {
  return ({ to, contract }) => to === claim.to && (isFirstOfAddress || contract === claim.contract);
}
