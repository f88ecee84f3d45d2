import type { Chain } from "@hookledger/chains";

const SHOWN = 3;

/** Lines for a merchant to compare with their wallet: the only proof that the key and its path are the right ones. */
export function firstAddresses({ wallet }: Chain): string[] {
  if (!wallet) return [];
  const derived = Array.from({ length: SHOWN }, (_, index) => wallet.derive(index));
  return [
    `check that your wallet shows these first receiving addresses (fingerprint ${wallet.fingerprint})`,
    ...derived.map(({ address, derivation }) => `  ${derivation.path}  ${address}`),
  ];
}
