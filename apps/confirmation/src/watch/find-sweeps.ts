import { groupsOf, type Range, type Reader } from "@hookledger/chains";
import { askLedger, type Bus } from "@hookledger/runtime";
import { type BlockMark, MAX_QUERY_ROWS, OutsideError } from "@hookledger/schemas";
import { TIME_GRAIN_MS } from "./failover.ts";
import { countsFrom } from "./openings.ts";
import type { Watch } from "./watch.ts";
import type { WatchedAddress } from "./watched.ts";

/** Without an index, this many blocks are read, up to an address's last transaction, if the books lack that one. */
const UNINDEXED_BLOCKS = 200;

export interface Sender {
  owner: WatchedAddress;
  since: number;
  /** The time of the block before the one with its last transaction. */
  sentAfter: number;
}

/** Books an address's transactions since a time. Rejects with an `OutsideError` if that must be tried again. */
export async function findSweeps(bus: Bus, watch: Watch, sender: Sender, head: BlockMark): Promise<void> {
  const { nodes, pool, report } = watch;
  const { address, slots } = sender.owner;
  const since = Math.max(sender.since, ...slots.map((slot) => countsFrom(watch, slot) - TIME_GRAIN_MS));
  const rangeFrom = (time: number): Range => ({ after: { number: 0, time }, last: head });

  async function unbooked(txids: string[]): Promise<string[]> {
    const ask = (some: string[]) => askLedger(bus, "unbooked", { network: pool.chain.network.id, txids: some });
    const answers = await Promise.all(groupsOf(txids, MAX_QUERY_ROWS).map(ask));
    return answers.flatMap((answer) => answer.txids);
  }

  /** Null if the node has no index. The coin's history lists all that an address sends, so it must have the last. */
  async function searchIndex({ history }: Reader): Promise<string[] | null> {
    const latest = await history?.([{ address, contract: null }], rangeFrom(sender.sentAfter));
    if (!history || !latest) return null;
    if (latest.length === 0) throw new OutsideError(`a node's index lacks the last transaction of ${address}`);
    return history(slots, rangeFrom(since));
  }

  /** Null only if every node says that it has no index. One that fails may have one, so its failure is thrown. */
  async function searchAnyIndex(): Promise<string[] | null> {
    let failure: OutsideError | null = null;
    for (const node of pool.nodes) {
      try {
        const txids = await node.read(searchIndex);
        if (txids) return txids;
      } catch (error) {
        if (!(error instanceof OutsideError)) throw error;
        failure = error;
      }
    }
    if (failure) throw failure;
    return null;
  }

  async function searchBlocks(): Promise<string[]> {
    const before = await nodes.blockBefore(sender.sentAfter + TIME_GRAIN_MS + 1, head);
    const last = await nodes.header(before.number + 1);
    if (last.time < since) return [];
    const sent = await nodes.read((reader) => reader.searchBlock(last, slots, (each) => each === address));
    if (sent.length === 0) throw new OutsideError(`block ${last.number} lacks the last transaction of ${address}`);
    if ((await unbooked(sent)).length === 0) return [];
    const after = await nodes.header(Math.max(0, last.number - UNINDEXED_BLOCKS));
    return (await nodes.read((reader) => reader.search(slots, { after, last }, Infinity))).txids;
  }

  await report(await unbooked((await searchAnyIndex()) ?? (await searchBlocks())), { skipsOld: true });
}
