import { expect, test } from "vitest";
import { affordableAt } from "./budget.ts";

const [START, END] = [Date.UTC(2027, 3, 1), Date.UTC(2027, 4, 1)];
const DAY_MS = 86_400_000;

/** What is spent by `until` if these purposes each take all that they can, the first of them first. */
function spendGreedily(purposes, until) {
  const use = { find: 0, upkeep: 0 };
  for (let now = START; now <= until; now += 600_000)
    for (const purpose of purposes) while (affordableAt(50_000, use, purpose, now) === now) use[purpose]++;
  return use;
}

test("the budget is not spent in the first days, and never overspent", () => {
  const total = (until) => Object.values(spendGreedily(["find", "upkeep"], until)).reduce((a, b) => a + b);
  expect(total(START)).toBe(2500);
  expect(total(START + 3 * DAY_MS)).toBeCloseTo(7250, -1);
  expect(total(END - 1)).toSatisfy((used) => used > 49_900 && used <= 50_000);
});

test("upkeep leaves half for finding payments, which leaves a fifth for upkeep", () => {
  expect(spendGreedily(["upkeep", "find"], END - 1).find).toBeGreaterThan(24_900);
  expect(spendGreedily(["find", "upkeep"], END - 1).upkeep).toBeGreaterThan(9900);
});

test("a budget that is used up comes back with the next month", () => {
  expect(affordableAt(10, { find: 500, upkeep: 0 }, "find", START + DAY_MS)).toBe(END);
});
