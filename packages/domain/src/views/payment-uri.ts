import { type Family, formatAmount } from "@hookledger/schemas";
import type { InvoiceRow } from "../books/rows.ts";

/** What a wallet is asked to pay. `chainId` is the part of a network's id after the colon. */
interface PaymentRequest extends Pick<InvoiceRow, "address" | "contract" | "decimals"> {
  chainId: string | undefined;
  units: bigint;
}

/** What the books show differently for each chain family. Addresses and nodes are described in `packages/chains`. */
interface FamilyView {
  /** The part of its networks' ids before the colon. */
  namespace: string;
  /** Null where the family has no standard for one. */
  paymentUri: ((request: PaymentRequest) => string) | null;
}

const FAMILIES: Record<Family, FamilyView> = {
  evm: {
    namespace: "eip155",
    // EIP-681
    paymentUri: ({ address, contract, chainId, units }) =>
      contract === null
        ? `ethereum:${address}@${chainId}?value=${units}`
        : `ethereum:${contract}@${chainId}/transfer?address=${address}&uint256=${units}`,
  },
  tron: { namespace: "tron", paymentUri: null },
  bitcoin: {
    namespace: "bitcoin",
    // BIP-21
    paymentUri: ({ address, units, decimals }) => `bitcoin:${address}?amount=${formatAmount(units, decimals)}`,
  },
};

export function paymentUri(
  { network, address, contract, decimals }: Pick<InvoiceRow, "network" | "address" | "contract" | "decimals">,
  units: bigint,
): string | null {
  const [namespace, chainId] = network.split(":");
  const family = Object.values(FAMILIES).find((each) => each.namespace === namespace);
  return family?.paymentUri?.({ address, contract, decimals, chainId, units }) ?? null;
}
