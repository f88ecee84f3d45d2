import { hash } from "node:crypto";
import { HDKey } from "viem/accounts";

/** The account's key of a wallet that follows from `seed`, and must never hold real money. */
export function madeUpXpub(seed: string): string {
  return HDKey.fromMasterSeed(hash("sha256", seed, "buffer")).derive("m/44'/60'/0'").publicExtendedKey;
}
