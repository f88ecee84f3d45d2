import { groupsOf } from "@hookledger/chains";
import { askLedger, type Bus } from "@hookledger/runtime";
import { type BlockMark, MAX_QUERY_ROWS } from "@hookledger/schemas";
import { TIME_GRAIN_MS } from "./failover.ts";
import type { Watch } from "./watch.ts";
import type { WatchedAddress } from "./watched.ts";

const MAX_SEARCH_CALLS = 50;

/** Books an address's transactions since a time, if it has sent any. Most have not, which takes one call to learn. */
export async function findSweeps(
  bus: Bus,
  watch: Watch,
  { address, slots }: WatchedAddress,
  since: number,
  head: BlockMark,
): Promise<void> {
  const { nodes, pool, report } = watch;
  const sentAfter = await nodes.read(async (reader) => (await reader.lastSentAfter?.(address)) ?? null);
  if (sentAfter === null || sentAfter < since) return;

  const range = { after: { number: 0, time: since }, last: head };
  const { txids, reached } = await nodes.read((reader) => reader.search(slots, range, MAX_SEARCH_CALLS));
  // The node has no index, or its index is behind. The last sweep's block is enough: booking that sweep leaves the
  // books short, and the watcher's next round searches for the rest or opens a review.
  if (txids.length === 0 || reached > 0) txids.push(...(await searchBlockAfter(sentAfter)));

  for (const some of groupsOf(txids, MAX_QUERY_ROWS)) {
    const unbooked = await askLedger(bus, "unbooked", { network: pool.chain.network.id, txids: some });
    await report(unbooked.txids, { skipsOld: true });
  }

  async function searchBlockAfter(time: number): Promise<string[]> {
    const { number } = await nodes.blockBefore(time + TIME_GRAIN_MS + 1, head);
    if (number === head.number) return [];
    const block = await nodes.header(number + 1);
    return nodes.read((reader) => reader.searchBlock(block, slots, (each) => each === address));
  }
}
