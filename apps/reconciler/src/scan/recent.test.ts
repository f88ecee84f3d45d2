import { expect, test } from "vitest";
import { createRecent } from "./recent.ts";

const KEEP_MS = 60_000;

function blockAt(height, ageMs) {
  const header = { number: height, time: Date.now() - ageMs, hash: "", parentHash: "" };
  const spotted = { txid: `${height}`, height, time: header.time, from: "a", to: "b", contract: null };
  return { first: header, last: header, spotted: [spotted] };
}

const heldBy = (recent) => [...recent.all()].map(({ height }) => height).sort();

test("it forgets old blocks, but keeps the one that shows how far back it reaches", () => {
  const recent = createRecent(1, KEEP_MS);
  for (const [index, ageMs] of [200_000, 100_000, 30_000, 0].entries()) recent.addSpan(blockAt(index + 1, ageMs));
  expect(heldBy(recent)).toEqual([2, 3, 4]);
  expect(recent.floor().number).toBe(2);
});

test("a look back lowers the floor only if it leaves no gap", () => {
  const recent = createRecent(5, KEEP_MS);
  for (const height of [5, 4, 2]) recent.addSpan(blockAt(height, 1000));
  expect(heldBy(recent)).toEqual([4, 5]);
  expect(recent.floor().number).toBe(4);
});
