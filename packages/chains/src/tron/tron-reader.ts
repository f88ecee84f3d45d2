import { type BlockMark, OutsideError } from "@hookledger/schemas";
import type { Range, Reader, Search } from "../chain-node.ts";
import { createCapability, inGroups } from "../node-limits.ts";
import type { RestApi } from "../rest-api.ts";
import { createBalanceReader, rotateRandomly } from "./read-balances.ts";
import { CALLS_PER_BLOCK, searchBlock } from "./search-block.ts";
import { type History, historiesOf, searchHistory } from "./search-history.ts";
import type { State } from "./state.ts";

/** An empty history may only mean that TronGrid's index is behind, so a range up to this long is then read block by block. */
const SHORT_RANGE_BLOCKS = 50;
const REFUSALS = new Set<number | null>([400, 403, 405]);

export function createTronReader(
  api: RestApi,
  state: State,
  listed: ReadonlySet<string | null>,
  head: () => Promise<BlockMark>,
): Reader {
  const hasIndex = createCapability(true);

  /** Null where the blocks must be read instead. */
  async function searchIndex(histories: History[], range: Range, mayCall: () => boolean): Promise<Search | null> {
    const { after, last } = range;
    const found = await inGroups(rotateRandomly(histories), (history) =>
      searchHistory(api, listed, history, range, mayCall),
    );
    if (found.includes(null)) {
      hasIndex.set(false);
      return null;
    }
    const txids = found.flatMap((each) => each?.txids ?? []);
    if (!found.every((each) => each?.isWhole)) return { txids, reached: last.number };
    const isInDoubt = last.number - after.number <= SHORT_RANGE_BLOCKS && found.some((each) => !each?.txids.length);
    return { txids, reached: isInDoubt ? last.number : after.number };
  }

  return {
    balances: createBalanceReader(state, head),
    balancesAt: async () => null,
    lastSentAfter: async (address) => (await state.account(address))?.latest_opration_time ?? null,
    searchBlock: (block, _slots, isOurs) => searchBlock(api, listed, block.number, isOurs),

    async history(slots, range) {
      if (!hasIndex.get()) return null;
      const found = await searchIndex(historiesOf(slots), range, () => true).catch(nullIfRefused);
      return found && [...new Set(found.txids)];
    },

    async search(slots, range, maxCalls) {
      const { after, last } = range;
      const histories = historiesOf(slots);
      const blocks = last.number - after.number;
      if (blocks <= 0 || slots.length === 0) return { txids: [], reached: after.number };
      let callsLeft = maxCalls;
      const isCheaper = hasIndex.get() && histories.length < blocks * CALLS_PER_BLOCK;
      const indexed = isCheaper
        ? await searchIndex(histories, range, () => callsLeft-- > 0).catch(nullUnlessRateLimited)
        : null;
      if (indexed?.reached === after.number) return { ...indexed, txids: [...new Set(indexed.txids)] };

      const length = Math.min(blocks, Math.ceil(Math.max(0, callsLeft) / CALLS_PER_BLOCK));
      const heights = Array.from({ length }, (_, depth) => last.number - depth);
      const addresses = new Set(slots.map(({ address }) => address));
      const inBlocks = await inGroups(heights, (height) =>
        searchBlock(api, listed, height, (address) => addresses.has(address)),
      );
      return { txids: [...new Set([...(indexed?.txids ?? []), ...inBlocks.flat()])], reached: last.number - length };
    },
  };
}

/** TronGrid's index can fail while its node works, so the search falls back to blocks. A rate limit applies to both. */
function nullUnlessRateLimited(error: unknown): null {
  if (error instanceof OutsideError && error.status !== 429 && error.retryAfterMs === null) return null;
  throw error;
}

/** Providers other than TronGrid may refuse the index's paths with another status than 404. */
function nullIfRefused(error: unknown): null {
  const isRefused = error instanceof OutsideError && error.retryAfterMs === null && REFUSALS.has(error.status);
  if (isRefused) return null;
  throw error;
}
