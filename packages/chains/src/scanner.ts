import { type Movement, OutsideError } from "@hookledger/schemas";
import type { Header } from "./block.ts";
import type { ScanLevel } from "./chain.ts";

/** Heights, with both ends included. */
export interface Range {
  from: number;
  to: number;
}

/** A listed asset seems to have moved. It is a hint to read the transaction, and so it has no amount. */
export interface Spotted extends Pick<Movement, "from" | "to" | "contract"> {
  txid: string;
  height: number;
  /** Null where the block itself was not read. */
  time: number | null;
}

export interface Span {
  first: Header;
  last: Header;
  spotted: Spotted[];
}

/**
 * Reads what everyone moved, so that its cost does not depend on whose addresses are watched. A method rejects with
 * `tooLarge` where a smaller range may work.
 */
export interface Scanner {
  span(range: Range, level: ScanLevel): Promise<Span>;
  /** Reads only that part of a span which a lagging node can leave out unnoticed. */
  recheck(range: Range): Promise<Spotted[]>;
}

export interface ScannedBlock {
  header: Header;
  spotted: Spotted[];
}

/** Leaves out what costs a spammer nothing: zero values, and assets that are not listed. */
export function spot(
  movements: Movement[],
  listed: ReadonlySet<string | null>,
  place: Pick<Spotted, "txid" | "height" | "time">,
): Spotted[] {
  return movements
    .filter(({ from, to, contract, tokenId, units }) => units > 0n && from !== to && !tokenId && listed.has(contract))
    .map(({ from, to, contract }) => ({ ...place, from, to, contract }));
}

/** Reads each block of a range, and makes sure that they are of one chain. */
export async function spanOfBlocks(
  { from, to }: Range,
  read: (height: number) => Promise<ScannedBlock>,
): Promise<Span> {
  const blocks = await Promise.all(Array.from({ length: to - from + 1 }, (_, index) => read(from + index)));
  const headers = blocks.map(({ header: { hash, parentHash, number, time } }) => ({ hash, parentHash, number, time }));
  const [first] = headers;
  const last = headers.at(-1);
  const isLinked = headers.every(
    ({ number, parentHash }, index) =>
      number === from + index && (index === 0 || parentHash === headers[index - 1]?.hash),
  );
  if (!first || !last || !isLinked) throw new OutsideError("a node's chain changed while it was being scanned");
  return { first, last, spotted: blocks.flatMap(({ spotted }) => spotted) };
}
