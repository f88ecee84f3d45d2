import type { Family, Network } from "@hookledger/schemas";
import { AddressError } from "./address-error.ts";
import { parseBitcoinAddress } from "./bitcoin.ts";
import { parseEvmAddress } from "./evm.ts";
import { parseTronAddress } from "./tron.ts";

export { addressDeriver } from "./derive.ts";
export { AddressError };

export type AddressNetwork = Pick<Network, "id" | "family" | "environment">;

/** The one spelling of an address that the books use. Throws an `AddressError` that says what is wrong. */
export function parseAddress(network: AddressNetwork, text: string): string {
  const address = text.trim();
  switch (network.family) {
    case "evm":
      return parseEvmAddress(address);
    case "tron":
      return parseTronAddress(address);
    case "bitcoin":
      return parseBitcoinAddress(network.id, network.environment === "live", address);
  }
}

/** For what programs wrote, where letter case in hex is no sign of a typing mistake. Null if it is no address. */
export function readAddress(network: AddressNetwork, text: string): string | null {
  try {
    return parseAddress(network, network.family === "evm" ? text.toLowerCase() : text);
  } catch (error) {
    if (error instanceof AddressError) return null;
    throw error;
  }
}

/** Lower case, with `0x` on EVM chains only. Null if it is no transaction hash. */
export function parseTxid(family: Family, text: string): string | null {
  const digits = /^(?:0x)?([0-9a-f]{64})$/.exec(text.trim().toLowerCase())?.[1];
  if (!digits) return null;
  return family === "evm" ? `0x${digits}` : digits;
}
