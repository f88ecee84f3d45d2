import { describe, expect, test } from "vitest";
import { AddressError, FAMILIES, parseAddress, parseTxid, readAddress, txidSpellings } from "./index.ts";

const evm = { id: "eip155:1", family: "evm", environment: "live" } as const;
const tron = { id: "tron:728126428", family: "tron", environment: "live" } as const;
const bitcoin = { id: "bitcoin:main", family: "bitcoin", environment: "live" } as const;
const testnet = { id: "bitcoin:testnet4", family: "bitcoin", environment: "test" } as const;

const USDT = "0xdAC17F958D2ee523a2206206994597C13D831ec7";
const TRON_USDT = "TR7NHqjeKQxGTCi8q8ZY4pL8otSzgjLj6t";
const SEGWIT = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4";
const TAPROOT = "bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0";
const TEST_SEGWIT = "tb1qw508d6qejxtdg4y5r3zarvary0c5xw7kxpjzsx";
const LEGACY = "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa";
const TEST_LEGACY = "mipcBbFg9gMiCh81Kj8tqqdgoZub1ZJRfn";

describe("parseAddress", () => {
  test.each([
    [evm, USDT, USDT.toLowerCase()],
    [evm, ` ${USDT.toUpperCase()}\n`, USDT.toLowerCase()],
    [tron, TRON_USDT, TRON_USDT],
    [tron, "41A614F803B6FD780986A42C78EC9C7F77E6DED13C", TRON_USDT],
    [bitcoin, SEGWIT.toUpperCase(), SEGWIT],
    [bitcoin, TAPROOT, TAPROOT],
    [bitcoin, "BC1SW50QGDZ25J", "bc1sw50qgdz25j"],
    [bitcoin, "bc1zw508d6qejxtdg4y5r3zarvaryvaxxpcs", "bc1zw508d6qejxtdg4y5r3zarvaryvaxxpcs"],
    [bitcoin, LEGACY, LEGACY],
    [bitcoin, "3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy", "3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy"],
    [testnet, TEST_SEGWIT, TEST_SEGWIT],
    [testnet, TEST_LEGACY, TEST_LEGACY],
  ])("has one spelling on $id for %#", (network, text, canonical) => {
    expect(parseAddress(network, text)).toBe(canonical);
  });

  test.each([
    [evm, USDT.replace("dAC", "dAc"), "EIP-55"],
    [evm, USDT.slice(0, -1), "40 hex digits"],
    [evm, TRON_USDT, "must be an EVM address"],
    [tron, TRON_USDT.replace("R7", "R8"), "checksum"],
    [tron, USDT, "must be a Tron address"],
    [tron, LEGACY, "must be a Tron address"],
    [bitcoin, TRON_USDT, "must be a Bitcoin address"],
    [bitcoin, "", "must be a Bitcoin address"],
    [bitcoin, SEGWIT.replace("w5", "W5"), "mixes upper and lower case"],
    [bitcoin, SEGWIT.replace("t4", "t5"), "checksum"],
    [bitcoin, "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kemeawh", "checksum"],
    [bitcoin, "BC1QR508D6QEJXTDG4Y5R3ZARVARYV98GJ9P", "witness program"],
    [bitcoin, TEST_SEGWIT, "is a Bitcoin testnet address, and this chain is mainnet"],
    [bitcoin, TEST_LEGACY, "testnet address"],
    [testnet, LEGACY, "mainnet address"],
  ])("says what is wrong on $id with %#", (network, text, message) => {
    expect(() => parseAddress(network, text)).toThrow(AddressError);
    expect(() => parseAddress(network, text)).toThrow(message);
  });
});

test("readAddress overlooks letter case in hex, and nothing else", () => {
  expect(readAddress(evm, USDT.replace("dAC", "dAc"))).toBe(USDT.toLowerCase());
  expect(readAddress(tron, TRON_USDT)).toBe(TRON_USDT);
  expect(readAddress(tron, TRON_USDT.toLowerCase())).toBeNull();
  expect(readAddress(evm, "0x12")).toBeNull();
});

test("parseTxid takes either form and gives the family's own", () => {
  const digits = "ab".repeat(32);
  expect(parseTxid("evm", digits.toUpperCase())).toBe(`0x${digits}`);
  expect(parseTxid("tron", `0x${digits}`)).toBe(digits);
  expect(parseTxid("bitcoin", digits)).toBe(digits);
  expect(parseTxid("evm", `0x${digits}0`)).toBeNull();
});

test("a txid of an unknown chain has each family's spelling, once", () => {
  const digits = "ab".repeat(32);
  expect(txidSpellings(digits.toUpperCase())).toEqual([`0x${digits}`, digits]);
  expect(txidSpellings("no txid")).toEqual([]);
});

test("a family's zero address is spelled as a parsed one is, so the two can be compared", () => {
  expect(FAMILIES.evm.zeroAddress).toBe(parseAddress(evm, `0x${"0".repeat(40)}`));
  expect(FAMILIES.tron.zeroAddress).toBe(parseAddress(tron, `41${"0".repeat(40)}`));
});
