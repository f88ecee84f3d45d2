import { type Movement, OutsideError, type Reading } from "@hookledger/schemas";
import { IncompleteError } from "../chain-node.ts";
import type { Rpc } from "./json-rpc.ts";
import { tokenMovements } from "./token-movements.ts";
import { coinMovement } from "./trace-movements.ts";
import type { Tracer } from "./tracer.ts";
import { type Receipt, transaction } from "./wire.ts";

/** What a transaction costs that runs no code. */
const PLAIN_TRANSFER_GAS = 21_000n;
const REVERTED: Reading = { reverted: true, movements: [], complete: true, inputs: [] };

export interface ReceiptReader {
  rpc: Rpc;
  /** Null to do without a trace. */
  trace: Tracer | null;
  listedTokens: ReadonlySet<string | null>;
}

/** All that a transaction moved, with at most one more call on a node that has traces. */
export async function readReceipt({ rpc, trace, listedTokens }: ReceiptReader, receipt: Receipt): Promise<Reading> {
  if (receipt.status === 0) return REVERTED;
  const succeeded = receipt.status === 1;
  const withCoin = (coin: Movement[], complete: boolean): Reading => ({
    reverted: false,
    movements: [...coin, ...tokenMovements(receipt.logs)],
    complete,
    inputs: [],
  });

  if (receipt.to && listedTokens.has(receipt.to)) return withCoin([], true);
  if (succeeded && receipt.gasUsed - (receipt.gasUsedForL1 ?? 0n) === PLAIN_TRANSFER_GAS) {
    return withCoin([await ownValue(rpc, receipt)], true);
  }
  const traced = await trace?.(receipt.transactionHash);
  // With neither a status nor a trace, nothing shows that the value arrived.
  if (!traced) return withCoin(succeeded ? [await ownValue(rpc, receipt)] : [], false);
  if (!traced.reverted) return withCoin(traced.movements, true);
  if (succeeded) throw new IncompleteError("a node's trace contradicts its receipt");
  return REVERTED;
}

async function ownValue(rpc: Rpc, { transactionHash, contractAddress }: Receipt): Promise<Movement> {
  const sent = await rpc("eth_getTransactionByHash", [transactionHash], transaction.nullable());
  if (sent?.hash !== transactionHash) throw new OutsideError("a node has a receipt, but not its transaction");
  return coinMovement(sent.from, sent.to ?? contractAddress, sent.value);
}
