import { OutsideError } from "@hookledger/schemas";
import type { RestApi } from "../rest-api.ts";
import { type ScannedBlock, type Scanner, type Spotted, spanOfBlocks, spot } from "../scanner.ts";
import { attribute } from "./attribute.ts";
import * as wire from "./wire.ts";

const PAGE_TRANSACTIONS = 25;
const COIN = new Set([null]);

/** Reads a block's pages, which unlike its raw bytes name the addresses that it spends from. */
export function createEsploraScanner({ get }: RestApi): Scanner {
  // A full block has more pages than a rate limit may allow in a row, so a block that failed goes on where it stopped.
  const unfinished = new Map<number, { hash: string; pages: Spotted[][] }>();

  async function readBlock(height: number): Promise<ScannedBlock> {
    const hash = await get(`/block-height/${height}`, wire.plainHash);
    const { tx_count: count, ...header } = await get(`/block/${hash}`, wire.countedHeader);
    const earlier = unfinished.get(height);
    const pages = earlier?.hash === hash ? earlier.pages : [];
    unfinished.delete(height);
    try {
      for (let start = pages.length * PAGE_TRANSACTIONS; start < count; start += PAGE_TRANSACTIONS) {
        const page = await get(`/block/${hash}/txs/${start}`, wire.transactions);
        if (page.length < Math.min(PAGE_TRANSACTIONS, count - start)) {
          throw new OutsideError("a node has a block, but not all of its transactions");
        }
        pages.push(
          page.slice(0, PAGE_TRANSACTIONS).flatMap(({ txid, vin, vout }) => {
            const coins = vin.flatMap((input) => input?.prevout ?? []);
            return spot(attribute(coins, vout), COIN, { txid, height, time: header.time });
          }),
        );
      }
    } catch (error) {
      unfinished.set(height, { hash, pages });
      throw error;
    }
    return { header, spotted: pages.flat() };
  }

  // A block says how many transactions it has, so an answer that lacks one is noticed at once.
  return { span: (range) => spanOfBlocks(range, readBlock), recheck: async () => [] };
}
