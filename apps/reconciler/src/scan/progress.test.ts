import { MEMOS, memo, memoMap, SCAN_PROGRESS_KEY } from "@hookledger/schemas";
import { expect, test } from "vitest";
import { advance, compact, mergeWalks } from "./progress.ts";

const walks = (...pairs) => pairs.map(([top, until]) => ({ top, until }));

test("walks that meet become one, and none loses a block when there are too many", () => {
  expect(mergeWalks(walks([90, 7], [50, 1], [120, 9]), 90)).toEqual(walks([90, 7], [50, 1]));
  expect(mergeWalks(walks([9, 9], [8, 8], [7, 7], [6, 6], [5, 5]), 90)).toEqual(walks([9, 9], [8, 8], [7, 7], [6, 5]));
});

test("progress fits one memo however long the scan has run, and is read back", () => {
  const header = (number) => ({ number, hash: `0x${"a".repeat(64)}`, parentHash: "", time: 1_700_000_000_000 });
  const { parentHash: _, ...swept } = header(10 ** 10);
  const progress = { swept, marks: [], walks: walks([10 ** 9, 1_600_000_000_000]) };
  for (let step = 1; step < 100; step++) advance(progress, header(10 ** 10 + step));
  const texts = new Map();
  const memos = memoMap(MEMOS.scanProgress.of({ network: "eip155:1" }), texts);
  memos.set(SCAN_PROGRESS_KEY, compact(progress));
  expect([...texts].map(([key, value]) => memo.safeParse({ key, value }).success)).toEqual([true]);
  expect(memos.get(SCAN_PROGRESS_KEY)).toEqual(progress);
});
