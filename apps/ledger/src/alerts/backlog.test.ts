import { expect, test } from "vitest";
import { watchBacklog } from "./backlog.ts";

/** What is said of each of these [head, done] pairs, a second apart. */
function verdicts(...pairs) {
  const watch = watchBacklog(2000);
  return pairs.map(([head, done], second) => watch({ at: second * 1000, head, done }));
}

test("a reader that is stuck or falls behind is a worry, until it catches up", () => {
  expect(verdicts([5, 4], [5, 4], [5, 4], [5, 5])).toEqual([false, false, true, false]);
  expect(verdicts([100, 0], [200, 10], [300, 20])).toEqual([false, false, true]);
});

test("one that is busy, idle or gaining is none", () => {
  expect(verdicts([100, 90], [200, 180], [300, 270], [300, 300], [300, 300], [300, 300])).not.toContain(true);
  expect(verdicts([900, 0], [910, 100], [920, 200], [930, 300])).not.toContain(true);
});
