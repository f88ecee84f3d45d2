import type { Network } from "@hookledger/schemas";
import type { Books } from "./books.ts";
import { addressId } from "./ids.ts";
import type { AddressRow } from "./rows.ts";

export function findAddress(books: Books, network: Network, address: string | null): AddressRow | null {
  return address === null ? null : books.get("addresses", addressId(network, address));
}

/** Whether money that moved at `time` is ours to book. On a network where it is not registered, any other's time holds. */
export function countsAt(address: AddressRow, network: Network, time: number): boolean {
  const own = address.networks[network.id];
  return (own ? [own] : Object.values(address.networks)).some(({ countsFrom }) => time >= countsFrom);
}
