import {
  FAMILIES,
  type Member,
  type NodePool,
  type Range,
  type ScanLevel,
  type Span,
  type Spotted,
} from "@hookledger/chains";
import type { ScanMark, ScanProgress } from "@hookledger/schemas";
import { type Chosen, chooseNode, requireHeader } from "./choose-node.ts";
import type { Tell } from "./findings.ts";
import { advance, cursorOf, markOf, mergeWalks } from "./progress.ts";
import { createRangeSizer } from "./range-size.ts";
import { createRecent } from "./recent.ts";

const MAX_RECHECK_BLOCKS = 1000;
/** Where a node reports no finality. A deeper reorg is taken for a new chain, and looked back through by time. */
const ASSUMED_FINAL_DEPTH = 100;
/** How long the ledger may take to tell of an address before its first blocks have to be read again. */
const ADDRESS_DELAY_MS = 120_000;

/** The passes over one chain. Each does a bounded piece of work, and resolves with whether more is waiting. */
export interface ChainScan {
  progress: ScanProgress;
  /** Reads the next new blocks, or goes back to where a reorg began. */
  lead(): Promise<boolean>;
  /** Asks again for what a lagging node may have left out: a while after the first scan, and once it is final. */
  sweep(): Promise<boolean>;
  /** Reads the next older blocks that an address is owed. */
  walk(): Promise<boolean>;
  /** Sees to it that all since `time` is matched against the addresses as they are now. */
  lookBack(time: number): Promise<void>;
}

export async function openChainScan(
  pool: NodePool,
  level: ScanLevel,
  tell: Tell,
  saved: ScanProgress | null,
): Promise<ChainScan> {
  const { slackMs } = pool.chain.network;
  // Block times need not rise, so a look back goes somewhat further than it is asked to.
  const disorderMs = slackMs / 4;
  const keepMs = slackMs + disorderMs + ADDRESS_DELAY_MS;
  const maxSpanBlocks = FAMILIES[pool.chain.network.family].maxSpanBlocks(pool.chain.scan);
  const [leadPart, walkPart] = [createRangeSizer(maxSpanBlocks), createRangeSizer(maxSpanBlocks)];
  const recheckPart = createRangeSizer(MAX_RECHECK_BLOCKS);

  let chosen = await chooseNode(pool, saved && cursorOf(saved));
  const progress = saved ?? { ...(await startAt(chosen)), walks: [] };
  let recent = createRecent(cursorOf(progress).number + 1, keepMs);
  /** Scanned by the time of the last sweep, and so old enough for a second look. */
  let rested: Range = { from: progress.swept.number + 1, to: cursorOf(progress).number };

  const readSpan =
    (member: Member) =>
    (part: Range): Promise<Span> =>
      member.use((node) => node.scanner.span(part, level));
  const report = (spotted: Iterable<Spotted>, isLookBack: boolean): Promise<void> =>
    tell(spotted, { isLookBack, timeOf: async (height) => (await requireHeader(chosen.member, height)).time });

  const stands = async ({ number, hash }: ScanMark): Promise<boolean> =>
    (await requireHeader(chosen.member, number)).hash === hash;

  async function rewind({ member, head }: Chosen): Promise<void> {
    for (const mark of [...progress.marks, progress.swept]) {
      if (mark.number > head.number || !(await stands(mark))) continue;
      progress.marks = progress.marks.filter(({ number }) => number <= mark.number);
      rested = { from: Math.min(rested.from, mark.number + 1), to: Math.min(rested.to, mark.number) };
      if (mark.number < recent.floor().number) recent = createRecent(mark.number + 1, keepMs);
      return;
    }
    // Even what was final is gone, as when a sandbox is reset.
    const start = await startAt({ member, head });
    progress.walks.push({ top: head.number, until: progress.swept.time - disorderMs });
    Object.assign(progress, start);
    rested = { from: start.swept.number + 1, to: head.number };
    recent = createRecent(head.number + 1, keepMs);
  }

  /** Resolves with the height that it has reached. */
  async function recheck(range: Range): Promise<number> {
    const { member } = chosen;
    const { part, result } = await recheckPart(range, "low", (asked) =>
      member.use((node) => node.scanner.recheck(asked)),
    );
    recent.add(result);
    await report(result, false);
    return part.to;
  }

  return {
    progress,

    async lead() {
      const cursor = cursorOf(progress);
      chosen = await chooseNode(pool, cursor);
      const { member, head } = chosen;
      if (head.hash === cursor.hash) return false;
      const unread = { from: cursor.number + 1, to: head.number };
      const span = unread.to < unread.from ? null : (await leadPart(unread, "low", readSpan(member))).result;
      if (span?.first.parentHash !== cursor.hash) {
        await rewind(chosen);
        return cursorOf(progress) !== cursor;
      }
      recent.addSpan(span);
      await report(span.spotted, false);
      advance(progress, span.last);
      return span.last.number < head.number;
    },

    async sweep() {
      if (rested.from <= rested.to) rested.from = (await recheck(rested)) + 1;
      if (rested.from <= rested.to) return true;

      const final = Math.min(await finalHeight(chosen), rested.to);
      if (final > progress.swept.number) {
        const reached = await recheck({ from: progress.swept.number + 1, to: final });
        const swept = markOf(await requireHeader(chosen.member, reached));
        // Had a reorg come since the last scan, this would call blocks swept that were never read.
        if (!(await stands(cursorOf(progress)))) return false;
        progress.swept = swept;
        progress.marks = progress.marks.filter(({ number }) => number > reached);
        if (reached < final) return true;
      }
      rested = { from: rested.to + 1, to: cursorOf(progress).number };
      return false;
    },

    async walk() {
      progress.walks = mergeWalks(progress.walks, cursorOf(progress).number).filter(({ top }) => top > 0);
      const [walk, next] = progress.walks;
      if (!walk) return false;
      const wanted = { from: (next?.top ?? 0) + 1, to: walk.top };
      const { result: span } = await walkPart(wanted, "high", readSpan(chosen.member));
      if (span.last.number === recent.floor().number - 1) recent.addSpan(span);
      await report(span.spotted, true);
      walk.top = span.first.time < walk.until ? 0 : span.first.number - 1;
      return true;
    },

    async lookBack(time) {
      const { number, time: floorTime } = recent.floor();
      const until = time - disorderMs;
      if (number > 1 && floorTime >= until) progress.walks.push({ top: number - 1, until });
      await report(recent.all(), true);
    },
  };
}

async function finalHeight({ member, head }: Chosen): Promise<number> {
  const reported = await member.use((node) => node.finalized());
  return Math.max(0, Math.min(head.number, reported ?? head.number - ASSUMED_FINAL_DEPTH));
}

/** A scan starts at the head, so that new payments never wait for old blocks. Those are left to a look back. */
async function startAt(chosen: Chosen): Promise<Pick<ScanProgress, "swept" | "marks">> {
  return { swept: markOf(await requireHeader(chosen.member, await finalHeight(chosen))), marks: [markOf(chosen.head)] };
}
