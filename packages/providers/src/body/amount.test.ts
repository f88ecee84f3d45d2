import { formatAmount } from "@hookledger/schemas";
import fc from "fast-check";
import { expect, it } from "vitest";
import { UnreadableError } from "../source.ts";
import { readAmount } from "./amount.ts";
import { readJsonObject } from "./json.ts";

const SEEDED = { seed: 20270101, numRuns: 2000 };
const read = (json) => readAmount("amount", readJsonObject(Buffer.from(`{"amount":${json}}`)).amount, 8);
const amounts = fc.bigInt(0n, 10n ** 30n);

it("reads an amount exactly as a string, as a number and under any exponent", () => {
  fc.assert(
    fc.property(amounts, fc.integer({ min: -8, max: 35 }), (units, exponent) => {
      const plain = formatAmount(units, 8);
      const spellings = [`"${plain}"`, plain, `${formatAmount(units, 8 + exponent)}E${exponent}`];
      expect(spellings.map(read)).toEqual([units, units, units]);
    }),
    SEEDED,
  );
});

it("refuses a digit too many, and never rounds", () => {
  fc.assert(
    fc.property(amounts, fc.integer({ min: 9, max: 200 }), (units, places) => {
      expect(() => read(`${units * 10n + 1n}e-${places}`)).toThrow(UnreadableError);
      expect(() => read(formatAmount(units * 10n + 1n, places))).toThrow(UnreadableError);
    }),
    SEEDED,
  );
});
