import type { MinedBlock } from "@hookledger/schemas";
import type { BlockId } from "../block.ts";
import type { View } from "./view.ts";

/** Where no node reports finality, a block is final once it is both this deep and this much older than the head. */
const BURIED_DEPTH = 100;
const BURIED_MS = 86_400_000;

export type Standing = { kind: "canonical"; block: MinedBlock } | { kind: "orphaned" } | { kind: "unsure" };

/**
 * Where a block stands by one node's fresh view. The other nodes' last views, however old, can only object: a node
 * that is behind, or on a shorter fork, decides nothing against them.
 */
export function standingOf({ hash, number }: BlockId, own: View, others: View[]): Standing {
  const header = own.headers.get(number);
  if (!header) return { kind: "unsure" };
  const isCanonical = header.hash === hash;

  const objects = (other: View): boolean => {
    if (other.head.number < number || other.head.hash === own.head.hash || outranks(own, other, number)) return false;
    const theirs = other.headers.get(number);
    // One that has not looked at this height yet holds up a reversal, and no payment.
    return theirs ? theirs.hash !== header.hash : !isCanonical;
  };
  if (others.some(objects)) return { kind: "unsure" };
  if (!isCanonical) return { kind: "orphaned" };
  const depth = own.head.number - number + 1;
  const isBuried = depth >= BURIED_DEPTH && own.head.time - header.time >= BURIED_MS;
  const final = isFinal(own, number) || (isBuried && [own, ...others].every(({ finalized }) => finalized === null));
  return { kind: "canonical", block: { hash, number, time: header.time, depth, final } };
}

function outranks(own: View, other: View, height: number): boolean {
  if (isFinal(own, height) !== isFinal(other, height)) return isFinal(own, height);
  return own.head.number > other.head.number;
}

function isFinal({ finalized }: View, height: number): boolean {
  return finalized !== null && height <= finalized;
}
