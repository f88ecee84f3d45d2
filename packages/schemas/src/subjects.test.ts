import fc from "fast-check";
import { expect, test } from "vitest";
import { subjectToken, wakeSubject } from "./subjects.ts";

test.each([
  ["USDT", "usdt"],
  ["USDC.e", "usdc_e"],
  ["a.>", "a__"],
  ["* \r\n", "____"],
  ["", "_"],
])("%j becomes the token %s", (text, token) => {
  expect(subjectToken(text)).toBe(token);
});

test("any text makes exactly one short token", () => {
  const property = fc.property(fc.string({ unit: "binary", maxLength: 200, size: "max" }), (text) => {
    expect(subjectToken(text)).toMatch(/^[a-z0-9_-]{1,128}$/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a network's id is one token of its wake subject", () => {
  expect(wakeSubject("eip155:1")).toBe("ledger.wake.eip155_1");
});
