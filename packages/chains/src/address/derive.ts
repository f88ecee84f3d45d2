import { secp256k1 } from "@noble/curves/secp256k1.js";
import { keccak_256 } from "@noble/hashes/sha3.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bech32 } from "@scure/base";
import { HDKey } from "@scure/bip32";
import { AddressError } from "./address-error.ts";
import type { AddressNetwork } from "./index.ts";
import { parseTronAddress } from "./tron.ts";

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

function readPublicKey({ family, environment }: AddressNetwork, text: string): HDKey {
  if (/^[a-z]prv/i.test(text)) {
    throw new AddressError(
      "is a private key, which Hookledger never takes: give the public one, and treat this one as exposed",
    );
  }
  // On Bitcoin, an xpub does not say which kind of address its wallet watches.
  const prefix = family !== "bitcoin" ? "xpub" : environment === "live" ? "zpub" : "vpub";
  if (!text.startsWith(prefix)) throw new AddressError(`must be an extended public key that starts with ${prefix}`);
  try {
    return HDKey.fromExtendedKey(text, { public: VERSIONS[prefix], private: 0 });
  } catch {
    throw new AddressError("is not a whole extended public key: look for a typing mistake");
  }
}

function addressOf({ id, family, environment }: AddressNetwork, { publicKey, identifier }: HDKey): string {
  if (!publicKey || !identifier) throw new Error("a derived key has no public key");
  if (family === "bitcoin") {
    const prefix = environment === "live" ? "bc" : id === "bitcoin:regtest" ? "bcrt" : "tb";
    return bech32.encode(prefix, [0, ...bech32.toWords(identifier)]);
  }
  const point = secp256k1.Point.fromBytes(publicKey).toBytes(false);
  const digits = bytesToHex(keccak_256(point.subarray(1)).subarray(-20));
  return family === "evm" ? `0x${digits}` : parseTronAddress(`41${digits}`);
}
