import { hexToBytes } from "@noble/hashes/utils.js";
import { AddressError } from "./address-error.ts";
import { BASE58_ADDRESS, base58check, versionByte } from "./base58check.ts";

const TRON_VERSION = 0x41;

export function parseTronAddress(text: string): string {
  if (/^(0x)?41[0-9a-f]{40}$/i.test(text)) return base58check.encode(hexToBytes(text.slice(-42)));
  if (BASE58_ADDRESS.test(text) && versionByte(text) === TRON_VERSION) return text;
  throw new AddressError("must be a Tron address: 34 characters that start with T, or 41 and 40 hex digits");
}
