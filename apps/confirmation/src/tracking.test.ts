import { chainsConfig } from "@hookledger/chains/config";
import { expect, test } from "vitest";
import { advanceTracking, startTracking } from "./tracking.ts";

const [chain] = chainsConfig.parse({ ethereum: {} });
const HOUR = 3_600_000;
const row = { txid: "a", state: "wanted", wantedAt: 0, asked: 1, inputs: [] };

/** The type of the fact that each lookup leads to. */
function reported(lookups, now) {
  let tracking = startTracking(row);
  return lookups.map((lookup) => {
    const { facts, next } = advanceTracking(chain, tracking, lookup, now);
    tracking = next?.tracking;
    return facts.map(({ type }) => type.replace("transaction.", "")).join() || null;
  });
}

test("gives up once, on the second empty answer in a row after the hour", () => {
  const absent = { kind: "absent", asOf: HOUR };
  expect(reported([absent, absent], HOUR - 1)).toEqual([null, null]);
  const lookups = [absent, { kind: "unsure" }, absent, absent, absent];
  expect(reported(lookups, HOUR)).toEqual([null, null, null, "missing", null]);
});

test("reports the mempool and a replacement once each, and goes on looking", () => {
  const waiting = { kind: "found", block: null, reading: { inputs: ["b:0"] } };
  const replaced = { kind: "replaced", by: "c" };
  const lookups = [waiting, waiting, replaced, replaced, { ...waiting, block: {} }];
  expect(reported(lookups, 0)).toEqual(["read", null, "replaced,read", null, "read"]);
});

test("waits longer as a transaction ages, and longest for one that was given up on", () => {
  const waitAt = (now, state) =>
    advanceTracking(chain, startTracking({ ...row, state }), { kind: "absent", asOf: 0 }, now).next.waitMs;
  expect([0, 80_000, HOUR].map((now) => waitAt(now, "wanted"))).toEqual([500, 10_000, 30_000]);
  expect([HOUR, 100 * HOUR].map((now) => waitAt(now, "missing"))).toEqual([HOUR / 8, HOUR]);
});

test("reports at once a reading that a failed trace left incomplete, and again only when it is whole", () => {
  const partial = { kind: "found", block: {}, reading: { complete: false }, traceError: "a trace failed" };
  const whole = { kind: "found", block: {}, reading: { complete: true } };
  expect(reported([partial, partial, { kind: "failed" }, whole], 0)).toEqual(["read", null, null, "read"]);
  const nextAt = (now) => advanceTracking(chain, { ...startTracking(row), partialSince: 0 }, partial, now).next;
  expect([nextAt(8000).waitMs, nextAt(chain.stalledAfterMs)]).toEqual([8000, null]);
});
