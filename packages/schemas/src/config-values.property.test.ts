import fc from "fast-check";
import { expect, test } from "vitest";
import { duration, moment } from "./config-values.ts";
import { MAX_INSTANT_MS } from "./primitives.ts";

const SEEDED = { seed: 1, numRuns: 1000 };
const UNITS = Object.entries({ ms: 1n, s: 1000n, m: 60_000n, h: 3_600_000n, d: 86_400_000n });

test("a duration is read exactly", () => {
  const property = fc.property(
    fc.nat(999_999_999),
    fc.constantFrom(...UNITS),
    fc.constantFrom("", " "),
    (count, [unit, ms], gap) => {
      expect(BigInt(duration.parse(`${count}${gap}${unit}`))).toBe(BigInt(count) * ms);
    },
  );
  fc.assert(property, SEEDED);
});

test("a duration with a sign, a fraction or a second unit is refused", () => {
  const property = fc.property(
    fc.constantFrom("-", "+", "1.", "1,", "1e", "1h"),
    fc.nat(9999),
    fc.constantFrom(...UNITS),
    (before, count, [unit]) => {
      expect(duration.safeParse(`${before}${count}${unit}`).success).toBe(false);
    },
  );
  fc.assert(property, SEEDED);
});

test("a moment is the same instant in any zone", () => {
  const day = 86_400_000;
  const property = fc.property(
    fc.integer({ min: day, max: MAX_INSTANT_MS }),
    fc.integer({ min: -12, max: 14 }),
    (ms, hours) => {
      const zone = `${hours < 0 ? "-" : "+"}${String(Math.abs(hours)).padStart(2, "0")}:00`;
      expect(moment.parse(new Date(ms + hours * 3_600_000).toISOString().replace("Z", zone))).toBe(ms);
    },
  );
  fc.assert(property, SEEDED);
});
