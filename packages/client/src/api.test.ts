import { expect, test } from "vitest";
import { formatAmount, parseAmount } from "./api.ts";

test.each([
  ["-12.5", -12_500_000n],
  ["-0.000001", -1n],
  ["0", 0n],
  ["12.5", 12_500_000n],
])("parseAmount reads %s, as the API writes it", (text, units) => {
  expect([parseAmount(text, 6), formatAmount(units, 6)]).toEqual([units, text]);
});

test.each(["-", "--1", "-.", "+1", "- 1", "1-", "-1e3", "-0.0000001"])("parseAmount refuses %s", (text) => {
  expect(() => parseAmount(text, 6)).toThrow(/decimal/);
});
