import { expect, test } from "vitest";
import { bytesOf, sourceOf } from "../registry.fixture.ts";
import { networkOf } from "../sample.fixture.ts";
import { activityOf, alchemySample, ROW } from "./sample.fixture.ts";

const source = sourceOf(alchemySample);
const translate = (rows, envelope = {}) => source.translate(bytesOf(activityOf(rows, envelope)));
const CLAIM = { from: ROW.fromAddress, to: ROW.toAddress, contract: ROW.rawContract.address, tokenId: null };

test.each([
  [{}, CLAIM],
  [{ category: "external" }, { ...CLAIM, contract: null }],
  [
    { category: "internal", rawContract: { rawValue: "0x1" } },
    { ...CLAIM, contract: null },
  ],
  [{ category: "external", rawContract: { rawValue: "0x0" } }, null],
  [{ erc721TokenId: "0x1" }, null],
  [{ toAddress: null }, null],
  [{ log: { removed: true } }, null],
])("a transfer with %j claims %j", (fields, claim) => {
  const fact = { type: "transaction.announced", network: "eip155:1", txid: ROW.hash, claim };
  expect(translate([{ ...ROW, ...fields }]).facts).toEqual([fact]);
});

test("each transfer is announced once, and a broken row hides no other", () => {
  const other = `0x${"cd".repeat(32)}`;
  const { facts } = translate([ROW, { hash: "pending" }, ROW, { ...ROW, hash: other }]);
  expect(facts.map(({ txid }) => txid)).toEqual([ROW.hash, other]);
});

test("a removal is no repeat of what it takes back", () => {
  expect(translate([{ ...ROW, log: { removed: true } }]).identity).not.toEqual(translate([ROW]).identity);
});

test.each(["ETH_SEPOLIA", "MATIC_MAINNET", null])("a body for %s is unreadable on Ethereum", (network) => {
  expect(() => translate([ROW], { network })).toThrow("event.network");
});

test("a chain without a known name needs one, which may not be another's", () => {
  const open = (keys, network = networkOf("eip155:10", "optimism", "evm")) =>
    sourceOf({ ...alchemySample, config: { ...alchemySample.config, ...keys }, network });
  expect(() => open({})).toThrow("sources.shop.network_name: is required");
  expect(() => open({ network_name: "ETH_MAINNET" })).toThrow("another network");
  expect(() => open({}, networkOf("bitcoin:main", "bitcoin", "bitcoin"))).toThrow("EVM");
  const body = bytesOf(activityOf([ROW], { network: "OPT_MAINNET" }));
  expect(open({ network_name: "OPT_MAINNET" }).translate(body).facts).toMatchObject([{ network: "eip155:10" }]);
});
