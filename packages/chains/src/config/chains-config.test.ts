import { describeIssues, network, stringifyWithUnits } from "@hookledger/schemas";
import { expect, test } from "vitest";
import { chainsConfig } from "./chains-config.ts";
import { PRESETS } from "./presets.ts";

const DAI = "0x6B175474E89094C44Da98b954EedeAC495271d0F";
const URL = "https://node.example/key";
const ethereum = (entry) => chainsConfig.parse({ ethereum: entry })[0];
const bySymbol = (chain) => Object.fromEntries(chain.network.assets.map((asset) => [asset.symbol, asset]));

test.each([...PRESETS.keys()])("%s resolves to settings that the books accept, live and test", (name) => {
  const [live] = chainsConfig.parse({ [name]: null });
  const [testnet] = chainsConfig.parse({ [name]: { network: "testnet" } });
  expect(network.parse(JSON.parse(stringifyWithUnits(live.network)))).toEqual(live.network);
  expect(network.parse(JSON.parse(stringifyWithUnits(testnet.network)))).toEqual(testnet.network);
  expect([live.network.environment, testnet.network.environment]).toEqual(["live", "test"]);
  expect(live.network.id).not.toBe(testnet.network.id);
});

test("a preset needs nothing but its name", () => {
  const [bsc] = chainsConfig.parse({ bsc: {} });
  expect(bsc).toMatchObject({ rpc: [], notFoundAfterMs: 3_600_000, network: { id: "eip155:56", depth: "finalized" } });
  expect(bySymbol(bsc).USDT).toMatchObject({ decimals: 18, minUnits: 10n ** 16n, depths: [] });
  expect(chainsConfig.parse(undefined)).toEqual([]);
});

test("rpc is one node or several, each with or without headers, and stays out of the network", () => {
  expect(ethereum({ rpc: URL }).rpc).toEqual([{ url: URL, headers: {} }]);
  const chain = ethereum({ rpc: [URL, { url: URL, headers: { "x-key": "k" } }] });
  expect(chain.rpc[1]).toEqual({ url: URL, headers: { "x-key": "k" } });
  expect(stringifyWithUnits(chain.network)).not.toContain("node.example");
});

test("assets are added, changed and turned off", () => {
  const assets = { USDC: false, USDT: { min_amount: 1 }, DAI: { contract: DAI, decimals: 18, min_amount: "0.01" } };
  const listed = bySymbol(ethereum({ assets }));
  expect(Object.keys(listed)).toEqual(["ETH", "USDT", "DAI"]);
  expect(listed.USDT).toMatchObject({ contract: "0xdac17f958d2ee523a2206206994597c13d831ec7", minUnits: 1_000_000n });
  expect(listed.DAI).toMatchObject({ contract: DAI.toLowerCase(), minUnits: 10n ** 16n });
});

test("confirmations are a depth or rules, and what no rule covers keeps the preset's depth", () => {
  expect(ethereum({ confirmations: "12" }).network.depth).toBe(12);
  const small = { asset: "USDT", up_to: 100, depth: 3 };
  const chain = ethereum({ confirmations: [small, { asset: "ETH", depth: 6 }] });
  expect(chain.network.depth).toBe("finalized");
  expect(chain.network.assets.map(({ depths }) => depths)).toEqual([
    [{ upToUnits: null, depth: 6 }],
    [{ upToUnits: 100_000_000n, depth: 3 }],
    [],
  ]);
  expect(ethereum({ confirmations: [small, { depth: 20 }] }).network.depth).toBe(20);
});

test("any other EVM chain is its id and its coin", () => {
  const [chain] = chainsConfig.parse({
    avalanche: { chain_id: 43114, coin: "AVAX", explorer: "https://scan.example/" },
  });
  expect(chain.network).toMatchObject({
    id: "eip155:43114",
    explorer: "https://scan.example/tx/{txid}",
    assets: [{ symbol: "AVAX", contract: null, decimals: 18 }],
  });
});

test("Bitcoin's depth grows with the size of a payment", () => {
  const [{ network: bitcoin }] = chainsConfig.parse({ bitcoin: {} });
  expect(bitcoin).toMatchObject({ id: "bitcoin:main", depth: 6, slackMs: 7_200_000 });
  expect(bitcoin.assets[0].depths).toEqual([
    { upToUnits: 1_000_000n, depth: 2 },
    { upToUnits: 100_000_000n, depth: 3 },
  ]);
});

test("a further testnet is chosen by name, and holds test money", () => {
  const chains = chainsConfig.parse({ bitcoin: { network: "signet" }, tron: { network: "shasta" } });
  expect(chains.map((chain) => chain.network)).toMatchObject([
    { id: "bitcoin:signet", environment: "test" },
    { id: "tron:2494104990", environment: "test" },
  ]);
});

test("Tron's key goes only to the node that it stands beside", () => {
  const [{ rpc }] = chainsConfig.parse({ tron: { rpc: [{ url: URL, api_key: "k" }, "https://other.example"] } });
  expect(rpc.map(({ headers }) => headers)).toEqual([{ "TRON-PRO-API-KEY": "k" }, {}]);
});

test.each([
  [{ network: "nile" }, "ethereum.network: is none of mainnet, testnet"],
  [{ rpc: URL, api_key: "k" }, "ethereum.api_key: is for Tron only"],
  [{ rcp: URL }, 'ethereum: Unrecognized key: "rcp"'],
  [{ rpc: [URL, "wss://node.example/key"] }, "ethereum.rpc.1: must be an http"],
  [{ poll_interval: "0s" }, "ethereum.poll_interval: must be more than zero"],
  [{ confirmations: 0 }, "ethereum.confirmations: must be a number of blocks"],
  [{ confirmations: [{ depth: "safe" }] }, "ethereum.confirmations.0.depth: must be a number of blocks"],
  [{ confirmations: [{ asset: "DAI", depth: 1 }] }, "ethereum.confirmations.0.asset: is none of ETH, USDT, USDC"],
  [{ confirmations: [{ up_to: 100, depth: 1 }] }, "ethereum.confirmations.0.up_to: needs an asset"],
  [{ confirmations: [{ asset: "USDT", up_to: "1,000", depth: 1 }] }, "ethereum.confirmations.0.up_to: must be a"],
  [{ confirmations: [{ depth: 1 }, { asset: "ETH", depth: 9 }] }, "ethereum.confirmations.1: never applies"],
  [{ assets: { DAI: { contract: DAI } } }, "ethereum.assets.DAI.decimals: is needed"],
  [{ assets: { DAI: { contract: DAI.replace("B", "b"), decimals: 18 } } }, "ethereum.assets.DAI.contract: has a wrong"],
  [{ assets: { USDT: { min_amount: "0.0000001" } } }, "ethereum.assets.USDT.min_amount: has more than 6 decimals"],
  [{ assets: { USTD: false } }, "ethereum.assets.USTD: is none of"],
  [{ assets: { ETH: { contract: DAI } } }, "ethereum.assets.ETH: is the chain's own coin"],
  [{ assets: { usdt: { contract: DAI, decimals: 18 } } }, "ethereum.assets.usdt: would share its event subjects"],
  [{ assets: { USDT: { contract: DAI }, DAI: { contract: DAI, decimals: 18 } } }, "DAI.contract: is USDT's contract"],
  [{ chain_id: 56 }, "ethereum.chain_id: is not that of ethereum mainnet"],
])("names the key at fault in %j", (entry, message) => {
  const problem = describeIssues(chainsConfig.safeParse({ ethereum: entry }).error);
  expect(problem).toContain(message);
  expect(problem).not.toContain("node.example");
});

test.each([
  [{ etherium: {} }, "etherium: is no preset (ethereum, bsc"],
  [{ tron: { rpc: [URL, "https://other.example"], api_key: "k" } }, "tron.api_key: would be sent to several hosts"],
  [{ bitcoin: { assets: { X: { contract: "x", decimals: 8 } } } }, "X.contract: can't be set, since Bitcoin has no"],
  [{ own: { chain_id: 5000 } }, "own.coin: is needed"],
  [{ own: { chain_id: 11155111, coin: "ETH" } }, 'own.network: must be "testnet"'],
  [{ bsc: {}, own: { chain_id: "0x38", coin: "BNB" } }, "own: is the same network as bsc"],
])("refuses %j", (chains, message) => {
  expect(describeIssues(chainsConfig.safeParse(chains).error)).toContain(message);
});
