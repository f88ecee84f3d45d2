import type { FactOf, Network } from "@hookledger/schemas";
import { findAddress } from "../books/addresses.ts";
import type { Books } from "../books/books.ts";
import { addressId } from "../books/ids.ts";
import { Refusal } from "../books/refusal.ts";
import { sameFields } from "../books/revise.ts";
import type { AddressRow } from "../books/rows.ts";
import { requireActiveNetwork } from "../books/settings.ts";

export type Registration = FactOf<"addresses.register">["addresses"][number];

export function registerAddresses(books: Books, { addresses }: FactOf<"addresses.register">): void {
  for (const each of addresses) registerAddress(books, requireActiveNetwork(books, each.network), each);
}

/** Registering again changes nothing, except that it adds a network or sets `since`. */
export function registerAddress(books: Books, network: Network, wish: Omit<Registration, "network">): AddressRow {
  const before = findAddress(books, network, wish.address);
  if (before) refuseOtherUse(before, wish);
  const watched = before?.networks[network.id];
  const watch =
    wish.since === null
      ? (watched ?? { since: books.now, countsFrom: books.now - network.slackMs })
      : { since: wish.since, countsFrom: wish.since };
  if (before && watched && sameFields(watched, watch) && before.kind === wish.kind) return before;

  if (!before) books.checkpoint = { ...books.checkpoint, addresses: books.checkpoint.addresses + 1 };
  const row: AddressRow = {
    id: addressId(network, wish.address),
    environment: network.environment,
    address: wish.address,
    reference: wish.reference,
    invoiceId: null,
    freeAt: 0,
    createdAt: books.now,
    ordinal: books.checkpoint.addresses,
    ...before,
    kind: wish.kind,
    networks: { ...before?.networks, [network.id]: watch },
    position: books.checkpoint.position,
  };
  books.put("addresses", row);
  return row;
}

/** An address keeps its use, so that money which is on its way can't reach another account. It may join the pool. */
export function refuseOtherUse(
  known: Pick<AddressRow, "kind" | "reference">,
  wish: Pick<Registration, "address" | "kind" | "reference">,
): void {
  if (known.kind !== wish.kind && !(known.kind === "invoice" && wish.kind === "pool")) {
    throw new Refusal("conflict", `${wish.address} is already registered as a ${known.kind} address`);
  }
  if (known.reference !== wish.reference) {
    throw new Refusal("conflict", `${wish.address} is already registered with another reference`);
  }
}
