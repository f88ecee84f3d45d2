import type { Header } from "@hookledger/chains";
import { z } from "zod";

/** Beside the final one. They are what a reorg can be traced back through, and all of them must fit in one memo. */
const MAX_MARKS = 24;
const MAX_WALKS = 4;
/** It shares a scope with addresses, and sorts before them all. */
const MEMO_KEY = "!progress";

const mark = z.object({ number: z.int(), hash: z.string(), time: z.number() });
export type Mark = z.infer<typeof mark>;

/** A look back: from the block `top` downwards, to the first that is older than `until`. */
const walk = z.object({ top: z.int(), until: z.number() });
export type Walk = z.infer<typeof walk>;

const progress = z.object({
  /** The last block that was final when it was swept. */
  swept: mark,
  /** Ends of scanned spans above that, newest first. Each descends from the next. */
  marks: z.array(mark),
  walks: z.array(walk),
});

/** How far a chain's scan has come. It changes only once the findings that it covers are in the log. */
export type Progress = z.infer<typeof progress>;

export function markOf({ number, hash, time }: Header): Mark {
  return { number, hash, time: Math.min(time, Date.now()) };
}

export function cursorOf({ marks, swept }: Progress): Mark {
  return marks[0] ?? swept;
}

export function advance(state: Progress, last: Header): void {
  state.marks = [markOf(last), ...state.marks].slice(0, MAX_MARKS);
}

/** Highest first, and none above `limit`. Those that have met become one, as do the lowest when there are too many. */
export function mergeWalks(walks: Walk[], limit: number): Walk[] {
  const merged: Walk[] = [];
  for (const { top, until } of walks.toSorted((one, other) => other.top - one.top)) {
    const above = merged.at(-1);
    if (above && (top >= above.top || merged.length === MAX_WALKS)) above.until = Math.min(above.until, until);
    else merged.push({ top: Math.min(top, limit), until });
  }
  return merged;
}

export function writeProgress(memos: Map<string, string>, state: Progress): void {
  memos.set(MEMO_KEY, JSON.stringify({ ...state, walks: mergeWalks(state.walks, cursorOf(state).number) }));
}

export function readProgress(memos: ReadonlyMap<string, string>): Progress | null {
  return progress.nullable().parse(JSON.parse(memos.get(MEMO_KEY) ?? "null"));
}
