import { pbkdf2Sync } from "node:crypto";
import { HDKey } from "@scure/bip32";
import { describe, expect, test } from "vitest";
import { addressDeriver } from "./derive.ts";

const ethereum = { id: "eip155:1", family: "evm", environment: "live" };
const tron = { id: "tron:728126428", family: "tron", environment: "live" };
const bitcoin = { id: "bitcoin:main", family: "bitcoin", environment: "live" };
const testnet = { id: "bitcoin:test", family: "bitcoin", environment: "test" };

const wallet = (mnemonic, versions?) =>
  HDKey.fromMasterSeed(pbkdf2Sync(mnemonic, "mnemonic", 2048, 64, "sha512"), versions);
const ABANDON = `${"abandon ".repeat(11)}about`;
const anvil = wallet(`${"test ".repeat(11)}junk`);
const BIP84_ACCOUNT =
  "zpub6rFR7y4Q2AijBEqTUquhVz398htDFrtymD9xYYfG1m4wAcvPhXNfE3EfH1r1ADqtfSdVCToUG868RvUUkgDKf31mGDtKsAYz2oz2AGutZYs";

describe("published vectors", () => {
  test("BIP-84", () => {
    expect([0, 1].map(addressDeriver(bitcoin, BIP84_ACCOUNT))).toEqual([
      "bc1qcr8te4kr609gcawutmrza0j4xv80jy8z306fyu",
      "bc1qnjg0jd8228aq7egyzacy8cys3knf9xvrerkf9g",
    ]);
  });

  test("BIP-84 on the testnet", () => {
    const account = wallet(ABANDON, { public: 0x045f1cf6, private: 0x045f18bc }).derive("m/84'/1'/0'");
    expect(addressDeriver(testnet, account.publicExtendedKey)(0)).toBe("tb1q6rz28mcfaxtmd6v789l9rrlrusdprr9pqcpvkl");
  });

  test.each(["m/44'/60'/0'", "m/44'/60'/0'/0"])("Anvil's first accounts, from the key of %s", (path) => {
    expect([0, 1].map(addressDeriver(ethereum, ` ${anvil.derive(path).publicExtendedKey}\n`))).toEqual([
      "0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266",
      "0x70997970c51812dc3a010c7d01b50e0d17dc79c8",
    ]);
  });

  test("Tron", () => {
    const account = wallet(ABANDON).derive("m/44'/195'/0'");
    expect(addressDeriver(tron, account.publicExtendedKey)(0)).toBe("TUEZSdKsoDHQMeZwihtdoBiN46zxhGWYdH");
  });
});

const account = anvil.derive("m/44'/60'/0'");

test.each([
  ["a private key", ethereum, account.privateExtendedKey, /private key/],
  ["a master key", ethereum, anvil.publicExtendedKey, /an account's key/],
  ["a mistyped key", ethereum, `${account.publicExtendedKey.slice(0, -2)}11`, /typing mistake/],
  ["an xpub on Bitcoin", bitcoin, account.publicExtendedKey, /starts with zpub/],
  ["a mainnet key on the testnet", testnet, BIP84_ACCOUNT, /starts with vpub/],
  ["a Bitcoin key on Ethereum", ethereum, BIP84_ACCOUNT, /starts with xpub/],
])("refuses %s without repeating it", (_name, network, key, message) => {
  expect(() => addressDeriver(network, key)).toThrow(message);
  expect(() => addressDeriver(network, key)).not.toThrow(key.slice(4, 30));
});
