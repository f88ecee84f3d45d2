import type { Family, Network } from "@hookledger/schemas";

/** The families whose chains Alchemy's address webhooks cover. */
const IS_COVERED: Record<Family, boolean> = { evm: true, tron: false, bitcoin: false };

const NAMES: Record<string, string> = {
  "eip155:1": "ETH_MAINNET",
  "eip155:11155111": "ETH_SEPOLIA",
  "eip155:56": "BNB_MAINNET",
  "eip155:97": "BNB_TESTNET",
  "eip155:137": "MATIC_MAINNET",
  "eip155:80002": "MATIC_AMOY",
  "eip155:42161": "ARB_MAINNET",
  "eip155:421614": "ARB_SEPOLIA",
  "eip155:8453": "BASE_MAINNET",
  "eip155:84532": "BASE_SEPOLIA",
};

/** What Alchemy's bodies call this network. */
export function networkName(source: string, { id, family }: Network, configured: string | undefined): string {
  if (!IS_COVERED[family]) throw new Error(`sources.${source}.chain: must be an EVM chain`);
  const name = configured ?? NAMES[id];
  if (!name) throw new Error(`sources.${source}.network_name: is required for this chain, as in OPT_MAINNET`);
  if (name !== NAMES[id] && Object.values(NAMES).includes(name)) {
    throw new Error(`sources.${source}.network_name: names another network than the source's chain`);
  }
  return name;
}
