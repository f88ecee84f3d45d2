import type { Movement, Network } from "@hookledger/schemas";
import { countsAt, findAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import type { AddressRow, TransferRow } from "../books/rows.ts";

export interface Meaning {
  /** `stranger`: money from outside to an address that is not ours, which matters only if a provider announced it. */
  payment: "ours" | "stranger" | null;
  transfer: TransferRow["direction"] | null;
}

/** Tells what a movement is to the books. Money that only moves between our own addresses pays nothing. */
export function classify(books: Books, network: Network, movement: Omit<Movement, "units">, madeAt: number): Meaning {
  const { from, to, contract, tokenId } = movement;
  if (from === to) return { payment: null, transfer: null };
  const current = (address: AddressRow | null): AddressRow | null =>
    address && countsAt(address, network, madeAt) ? address : null;
  const sender = current(findAddress(books, network, from));
  const recipient = findAddress(books, network, to);
  const mayPay = tokenId === null && to !== null && recipient?.kind !== "treasury";

  if (!sender) {
    if (mayPay) return { payment: recipient ? "ours" : "stranger", transfer: null };
    return { payment: null, transfer: current(recipient) ? "in" : null };
  }
  // The shop's own tokens pay like anyone's, so they leave the treasury and arrive as a payment. Its coin is gas.
  if (recipient && mayPay && sender.kind === "treasury" && contract !== null)
    return { payment: "ours", transfer: "out" };
  return { payment: null, transfer: recipient ? "internal" : "out" };
}
