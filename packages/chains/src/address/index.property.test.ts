import { hash } from "node:crypto";
import { bech32, bech32m, createBase58check } from "@scure/base";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAddress, parseTxid, readAddress } from "./index.ts";

const SEEDED = { seed: 1, numRuns: 300 };
const bytes = (length) => fc.uint8Array({ minLength: length, maxLength: length });
const hex = (length) => bytes(length).map((each) => Buffer.from(each).toString("hex"));
const base58 = (version) =>
  bytes(20).map((each) =>
    createBase58check((data) => hash("sha256", data, "buffer")).encode(Uint8Array.of(version, ...each)),
  );
const segwit = (code, version, length) =>
  bytes(length).map((each) => code.encode("bc", [version, ...code.toWords(each)]));

const BITCOIN = "bip122:000000000019d6689c085ae165831e93";
const FAMILIES = [
  { family: "evm", id: "eip155:1", addresses: hex(20).map((digits) => `0x${digits}`) },
  { family: "tron", id: "tron:mainnet", addresses: base58(0x41) },
  {
    family: "bitcoin",
    id: BITCOIN,
    addresses: fc.oneof(base58(0), base58(5), segwit(bech32, 0, 20), segwit(bech32m, 1, 32)),
  },
];

describe.each(FAMILIES)("on $family", ({ family, id, addresses }) => {
  const network = { family, id, environment: "live" };

  test("an address is read as itself, with or without space around it", () => {
    const property = fc.property(addresses, (address) => {
      const read = parseAddress(network, ` ${address}\n`);
      expect([read.toLowerCase(), parseAddress(network, read)]).toEqual([address.toLowerCase(), read]);
    });
    fc.assert(property, SEEDED);
  });

  test("an address that has lost a character is refused", () => {
    const property = fc.property(addresses, fc.nat(), (address, place) => {
      const at = 2 + (place % (address.length - 2));
      expect(readAddress(network, address.slice(0, at) + address.slice(at + 1))).toBeNull();
    });
    fc.assert(property, SEEDED);
  });

  test("other text is neither an address nor a txid, and throws nothing", () => {
    const property = fc.property(
      fc.constantFrom("", "0x", "T", "41", "bc1", "1"),
      fc.string({ unit: "binary" }),
      (start, rest) => {
        expect([readAddress(network, start + rest), parseTxid(family, start + rest)]).toEqual([null, null]);
      },
    );
    fc.assert(property, SEEDED);
  });

  test("every spelling of a txid gives one, and a digit more or less gives none", () => {
    const property = fc.property(fc.mixedCase(hex(32)), fc.constantFrom("", "0x", " 0X"), (digits, prefix) => {
      expect(parseTxid(family, prefix + digits)).toBe((family === "evm" ? "0x" : "") + digits.toLowerCase());
      for (const wrong of [`${digits}0`, digits.slice(1)]) expect(parseTxid(family, prefix + wrong)).toBeNull();
    });
    fc.assert(property, SEEDED);
  });
});
