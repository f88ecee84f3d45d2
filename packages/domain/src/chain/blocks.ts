import type { FactOf, MinedBlock } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import { blockId, transactionId } from "../books/ids.ts";
import type { BlockRow, TransactionRow } from "../books/rows.ts";
import { settleTransaction } from "./settle-transaction.ts";
import { endsWait } from "./waits.ts";

export function deepenBlock(books: Books, { network, hash, ...news }: FactOf<"block.deepened">): void {
  const block = books.get("blocks", blockId(network, hash));
  if (block && !block.orphaned) deepen(books, block, news);
}

/** Marks a block as having left the chain. Returns the transactions that were in it. */
export function dropBlock(books: Books, network: string, hash: string): TransactionRow[] {
  const block = books.get("blocks", blockId(network, hash));
  if (!block || block.orphaned) return [];
  save(books, { ...block, orphaned: true, awaitedDepth: null, awaitsFinal: false, txids: [] });
  return transactionsIn(books, block);
}

/** A block that was orphaned and is canonical again starts afresh. */
export function enterBlock(books: Books, network: string, mined: MinedBlock, txid: string): void {
  const id = blockId(network, mined.hash);
  const known = books.get("blocks", id);
  if (known && !known.orphaned) deepen(books, known, mined);
  else save(books, { ...mined, id, network, orphaned: false, awaitedDepth: null, awaitsFinal: false, txids: [] });
  const block = books.require("blocks", id);
  if (!block.txids.includes(txid)) save(books, { ...block, txids: [...block.txids, txid] });
}

export function leaveBlock(books: Books, { network, blockHash, txid }: TransactionRow): void {
  if (blockHash === null) return;
  const block = books.require("blocks", blockId(network, blockHash));
  save(books, { ...block, txids: block.txids.filter((each) => each !== txid) });
}

function deepen(books: Books, block: BlockRow, news: Pick<MinedBlock, "depth" | "final">): void {
  const deeper = { ...block, depth: Math.max(block.depth, news.depth), final: block.final || news.final };
  if (endsWait(block, deeper)) {
    // Whatever has to wait longer says so again as it is settled.
    save(books, { ...deeper, awaitedDepth: null, awaitsFinal: false });
    for (const transaction of transactionsIn(books, block)) settleTransaction(books, transaction);
  } else if (deeper.depth !== block.depth || deeper.final !== block.final) {
    save(books, deeper);
  }
}

function transactionsIn(books: Books, { network, txids }: BlockRow): TransactionRow[] {
  return txids.map((txid) => books.require("transactions", transactionId(network, txid)));
}

function save(books: Books, block: Omit<BlockRow, "position">): void {
  books.put("blocks", { ...block, position: books.checkpoint.position });
}
