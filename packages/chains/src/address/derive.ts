import { HDKey } from "@scure/bip32";
import type { AddressNetwork } from "../families/family.ts";
import { FAMILIES } from "../families/index.ts";
import { AddressError } from "./address-error.ts";

/** The version bytes behind each prefix. */
const VERSIONS = { xpub: 0x0488b21e, zpub: 0x04b24746, vpub: 0x045f1cf6 };

/** The depths of `m/44'/60'/0'` and of `m/44'/60'/0'/0`. */
const ACCOUNT_DEPTH = 3;
const RECEIVING_DEPTH = 4;

/**
 * The receiving addresses of a wallet's account, by index, in the order in which the wallet shows them: BIP-44 on EVM
 * chains and Tron, and BIP-84 on Bitcoin. Throws an `AddressError` that never repeats the key.
 */
export function addressDeriver(network: AddressNetwork, extendedKey: string): (index: number) => string {
  const key = readPublicKey(network, extendedKey.trim());
  if (key.depth !== ACCOUNT_DEPTH && key.depth !== RECEIVING_DEPTH) {
    throw new AddressError(
      "must be an account's key, such as that of m/44'/60'/0': no wallet would show this one's addresses",
    );
  }
  const receiving = key.depth === ACCOUNT_DEPTH ? key.deriveChild(0) : key;
  return (index) => addressOf(network, receiving.deriveChild(index));
}

function readPublicKey(network: AddressNetwork, text: string): HDKey {
  if (/^[a-z]prv/i.test(text)) {
    throw new AddressError(
      "is a private key, which Hookledger never takes: give the public one, and treat this one as exposed",
    );
  }
  const prefix = FAMILIES[network.family].extendedKeyPrefix(network);
  if (!text.startsWith(prefix)) throw new AddressError(`must be an extended public key that starts with ${prefix}`);
  try {
    return HDKey.fromExtendedKey(text, { public: VERSIONS[prefix], private: 0 });
  } catch {
    throw new AddressError("is not a whole extended public key: look for a typing mistake");
  }
}

function addressOf(network: AddressNetwork, { publicKey, identifier }: HDKey): string {
  if (!publicKey || !identifier) throw new Error("a derived key has no public key");
  return FAMILIES[network.family].addressOf({ publicKey, identifier }, network);
}
