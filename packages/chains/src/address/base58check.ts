import { sha256 } from "@noble/hashes/sha2.js";
import { createBase58check } from "@scure/base";
import { AddressError } from "./address-error.ts";

export const base58check = createBase58check(sha256);

/** A version byte and a hash of 20 bytes, as Tron and Bitcoin's older addresses are written. */
export const BASE58_ADDRESS = /^[1-9A-HJ-NP-Za-km-z]{26,35}$/;
export const WRONG_CHECKSUM = "has a wrong checksum: look for a typing mistake";

/** Null where the bytes are too many or too few for an address. */
export function versionByte(address: string): number | null {
  try {
    const bytes = base58check.decode(address);
    return bytes.length === 21 ? (bytes[0] ?? null) : null;
  } catch {
    throw new AddressError(WRONG_CHECKSUM);
  }
}
