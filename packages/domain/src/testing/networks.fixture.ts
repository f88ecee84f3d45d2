import { parseAmount } from "@hookledger/schemas";

export function asset(symbol, contract, decimals, min = "0.01", depths = []) {
  return { symbol, contract, decimals, minUnits: parseAmount(min, decimals), depths };
}

/** The first asset is the one that a step means when it names none. */
function network(id, chain, family, depth, assets) {
  return { id, chain, family, depth, assets, environment: "live", slackMs: 60_000, explorer: null };
}

export const ETHEREUM = network("eip155:1", "ethereum", "evm", "finalized", [
  asset("USDT", "usdt", 6),
  asset("USDC", "usdc", 6),
  asset("ETH", null, 18, "0.000003"),
]);
export const SEPOLIA = { ...ETHEREUM, id: "eip155:11155111", environment: "test" };
export const BSC = network("eip155:56", "bsc", "evm", 3, [asset("USDT", "bscusdt", 18), asset("BNB", null, 18)]);
export const TRON = network("tron:728126428", "tron", "tron", "finalized", [
  asset("USDT", "Tusdt", 6),
  asset("TRX", null, 6),
]);
export const BITCOIN = {
  ...network("bitcoin:main", "bitcoin", "bitcoin", 6, [
    asset("BTC", null, 8, "0.0000001", [
      { upToUnits: 1_000_000n, depth: 2 },
      { upToUnits: 100_000_000n, depth: 3 },
    ]),
  ]),
  slackMs: 2 * 3_600_000,
};

export const FAMILIES = [ETHEREUM, TRON, BITCOIN];
export const NETWORKS = [...FAMILIES, BSC];
