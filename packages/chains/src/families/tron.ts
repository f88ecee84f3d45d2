import { hexToBytes } from "@noble/hashes/utils.js";
import { BASE58_ADDRESS, base58check, versionByte } from "../address/base58check.ts";
import { accountDigits } from "./evm.ts";
import { AddressError, type FamilyDescription } from "./family.ts";

const TRON_VERSION = 0x41;

export const tron: FamilyDescription = {
  title: "Tron",
  parseAddress: parseTronAddress,
  caseIsChecksum: false,
  zeroAddress: "T9yD14Nj9j7xAB4dbGeiX9h8unkKHxuWwb",
  txidPrefix: "",
  parseContract: (text) => (trc10Id(text) ? text : parseTronAddress(text.trim())),
  hasScripts: false,
  addressOf: (key) => parseTronAddress(`41${accountDigits(key)}`),
  apiKeyHeader: "TRON-PRO-API-KEY",
  // TronGrid allows 15, and answers the next with a block of 30 s.
  callsPerSecond: 9,
  watch: {
    // A call holds 400 slots. At 10 s a round, these keep 200 invoices and 21,000 other addresses within two calls.
    everyRounds: { hot: 1, warm: 12, cold: 720 },
    idleRounds: 6,
    slotsPerRound: 800,
    slotsPerAudit: Infinity,
    slotsPerReading: 1600,
    // A block is solidified by then, and a transaction that is still not mined has as a rule expired.
    unsettledBlocks: 20,
    hasPastState: false,
    hasNonces: false,
    senderCheckRounds: { busy: 2, idle: 30 },
    hasHiddenCoin: true,
  },
  hasSlowBlocks: false,
};

export function parseTronAddress(text: string): string {
  if (/^(0x)?41[0-9a-f]{40}$/i.test(text)) return base58check.encode(hexToBytes(text.slice(-42)));
  if (BASE58_ADDRESS.test(text) && versionByte(text) === TRON_VERSION) return text;
  throw new AddressError("must be a Tron address: 34 characters that start with T, or 41 and 40 hex digits");
}

/** A TRC-10 token has a number where others have a contract, and the books write it `trc10:1002000`. */
export function trc10Contract(id: string): string {
  return `trc10:${id}`;
}

/** Null for any other contract. */
export function trc10Id(contract: string): string | null {
  return /^trc10:([1-9]\d{6,18})$/.exec(contract)?.[1] ?? null;
}
