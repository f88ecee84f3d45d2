import { bech32, bech32m } from "@scure/base";
import { AddressError } from "../address/address-error.ts";
import { BASE58_ADDRESS, versionByte, WRONG_CHECKSUM } from "../address/base58check.ts";
import type { AddressNetwork, FamilyDescription } from "./family.ts";

const MAIN = { name: "mainnet", prefix: "bc", versions: [0x00, 0x05] };
const TEST = { name: "testnet", prefix: "tb", versions: [0x6f, 0xc4] };
const REGTEST = { ...TEST, name: "regtest", prefix: "bcrt" };
const FORMATS = [MAIN, TEST, REGTEST];
const MAX_WITNESS_VERSION = 16;

export const bitcoin: FamilyDescription = {
  title: "Bitcoin",
  parseAddress: parseBitcoinAddress,
  caseIsChecksum: false,
  zeroAddress: null,
  txidPrefix: "",
  parseContract: null,
  // An xpub does not say which kind of address its wallet watches, so only the prefixes of BIP-84 are taken.
  extendedKeyPrefix: ({ environment }) => (environment === "live" ? "zpub" : "vpub"),
  addressOf: ({ identifier }, network) => bech32.encode(formatOf(network).prefix, [0, ...bech32.toWords(identifier)]),
  apiKeyHeader: null,
  maxSpanBlocks: () => 1,
  hasSlowBlocks: true,
};

function formatOf({ id, environment }: AddressNetwork): typeof MAIN {
  return id === "bitcoin:regtest" ? REGTEST : environment === "live" ? MAIN : TEST;
}

function parseBitcoinAddress(text: string, network: AddressNetwork): string {
  const expected = formatOf(network);
  const wrongNetwork = (found: string): AddressError =>
    new AddressError(`is a Bitcoin ${found} address, and this chain is ${expected.name}`);

  const segwit = FORMATS.find(({ prefix }) => text.toLowerCase().startsWith(`${prefix}1`));
  if (segwit) {
    checkSegwit(text, segwit.prefix);
    if (segwit !== expected) throw wrongNetwork(segwit.name);
    return text.toLowerCase();
  }
  const version = BASE58_ADDRESS.test(text) ? versionByte(text) : null;
  const format = [expected, ...FORMATS].find(({ versions }) => version !== null && versions.includes(version));
  if (!format) throw new AddressError(`must be a Bitcoin address, in bech32 (${expected.prefix}1…) or base58`);
  if (format !== expected) throw wrongNetwork(format.name);
  return text;
}

/** BIP-173 and BIP-350: version 0 has the bech32 checksum, and every later version bech32m. */
function checkSegwit(text: string, prefix: string): void {
  if (text !== text.toLowerCase() && text !== text.toUpperCase()) {
    throw new AddressError("mixes upper and lower case, which a bech32 address must not");
  }
  const isFirstVersion = text.charAt(prefix.length + 1).toLowerCase() === "q";
  const decoded = (isFirstVersion ? bech32 : bech32m).decodeUnsafe(text);
  if (!decoded || decoded.prefix !== prefix) throw new AddressError(WRONG_CHECKSUM);
  const [version = 0, ...words] = decoded.words;
  const bytes = (bech32.fromWordsUnsafe(words) || []).length;
  const fits = version === 0 ? bytes === 20 || bytes === 32 : bytes >= 2 && bytes <= 40;
  if (!fits || version > MAX_WITNESS_VERSION) throw new AddressError("holds no valid witness program");
}
