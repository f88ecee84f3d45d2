import { OutsideError } from "@hookledger/schemas";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createMeter } from "./meter.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: (ms) => new Promise((resolve) => setTimeout(resolve, ms)) }));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const meterOf = (call, requestsPerMinute) =>
  createMeter(call, { requestsPerMonth: null, requestsPerMinute }, { count() {} }, new AbortController().signal);

test("a minute holds the rate limit and one burst, however many callers there are", async () => {
  const call = vi.fn(async () => ({ status: 200 }));
  const meter = meterOf(call, 80);
  for (let count = 0; count < 200; count++) void meter.find({});
  await vi.advanceTimersByTimeAsync(60_000);
  expect(call).toHaveBeenCalledTimes(100);
});

test("Retry-After quiets the whole account", async () => {
  const call = vi
    .fn(async () => ({ status: 200 }))
    .mockRejectedValueOnce(new OutsideError("429", { retryAfterMs: 7000 }));
  const meter = meterOf(call, null);
  await expect(meter.find({})).rejects.toThrow("429");
  void meter.upkeep({});
  await vi.advanceTimersByTimeAsync(6999);
  expect(call).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(call).toHaveBeenCalledTimes(2);
});
