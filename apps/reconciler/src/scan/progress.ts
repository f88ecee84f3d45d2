import type { Header } from "@hookledger/chains";
import type { ScanMark, ScanProgress, ScanWalk } from "@hookledger/schemas";

/** Beside the final one. They are what a reorg can be traced back through, and all of them must fit in one memo. */
const MAX_MARKS = 24;
const MAX_WALKS = 4;

export function markOf({ number, hash, time }: Header): ScanMark {
  return { number, hash, time: Math.min(time, Date.now()) };
}

export function cursorOf({ marks, swept }: ScanProgress): ScanMark {
  return marks[0] ?? swept;
}

export function advance(state: ScanProgress, last: Header): void {
  state.marks = [markOf(last), ...state.marks].slice(0, MAX_MARKS);
}

/** Highest first, and none above `limit`. Those that have met become one, as do the lowest when there are too many. */
export function mergeWalks(walks: ScanWalk[], limit: number): ScanWalk[] {
  const merged: ScanWalk[] = [];
  for (const { top, until } of walks.toSorted((one, other) => other.top - one.top)) {
    const above = merged.at(-1);
    if (above && (top >= above.top || merged.length === MAX_WALKS)) above.until = Math.min(above.until, until);
    else merged.push({ top: Math.min(top, limit), until });
  }
  return merged;
}

/** With its walks merged, so that it fits one memo. */
export function compact(state: ScanProgress): ScanProgress {
  return { ...state, walks: mergeWalks(state.walks, cursorOf(state).number) };
}
