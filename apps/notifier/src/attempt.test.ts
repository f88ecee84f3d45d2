import { OutsideError } from "@hookledger/schemas";
import { expect, test } from "vitest";
import { retryGapMs } from "./attempt.ts";

const gapsAfter = (answer) =>
  Array.from({ length: 200 }, () => retryGapMs({ retryGapsMs: [10_000] }, 1, new OutsideError("failed", answer)));

test.each([
  [{ status: 500 }, 10_000],
  [{ status: 429, retryAfterMs: 60_000 }, 60_000],
])("events that fail together with %o are retried apart, and never early", (answer, leastMs) => {
  const gaps = gapsAfter(answer);
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(leastMs);
  expect(Math.max(...gaps)).toBeLessThanOrEqual(leastMs * 1.2);
  expect(new Set(gaps).size).toBeGreaterThan(100);
});
