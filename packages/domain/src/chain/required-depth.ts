import type { Depth, Network } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import type { BlockRow, InBlock } from "../books/rows.ts";
import { findAsset } from "../settings.ts";

export function requiredDepth(network: Network, contract: string | null, sizeUnits: bigint): Depth {
  const rules = findAsset(network, contract)?.depths ?? [];
  return rules.find(({ upToUnits }) => upToUnits === null || sizeUnits <= upToUnits)?.depth ?? network.depth;
}

/** Whether a block is deep enough. If it is not, the block is followed until it is. */
export function awaitDepth(books: Books, blockId: string | undefined, depth: Depth): boolean {
  if (blockId === undefined) return false;
  const block = books.require("blocks", blockId);
  if (depth === "finalized" ? block.final : block.depth >= depth) return true;
  const awaitedDepth = depth === "finalized" ? block.awaitedDepth : Math.min(depth, block.awaitedDepth ?? depth);
  const awaitsFinal = block.awaitsFinal || depth === "finalized";
  if (awaitedDepth !== block.awaitedDepth || awaitsFinal !== block.awaitsFinal) {
    books.put("blocks", { ...block, awaitedDepth, awaitsFinal, position: books.checkpoint.position });
  }
  return false;
}

export function inBlock(block: BlockRow | null): Omit<InBlock, "basis"> {
  return { blockNumber: block?.number ?? null, blockTime: block?.time ?? null, confirmations: block?.depth ?? null };
}
