import fc from "fast-check";
import { expect, test } from "vitest";
import { readYaml } from "./read-yaml.ts";

const SEEDED = { seed: 1, numRuns: 1000 };

test("an unquoted scalar that looks like a number keeps every character", () => {
  const numeric = fc.stringMatching(/^(-?\d{1,30}(\.\d{1,30})?(e\d{1,3})?|0x[\da-fA-F]{1,40}|0o[0-7]{1,9})$/);
  const property = fc.property(numeric, (scalar) => {
    expect(String(readYaml(`key: ${scalar}`, {}).key)).toBe(scalar);
  });
  fc.assert(property, SEEDED);
});

test("a variable's value is never read as YAML", () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom(..."a1: #\n'\"{}[]*&$-,") }), (text) => {
    fc.pre(text.trim() !== "");
    const { key, ...others } = readYaml(`key: \${SECRET}`, { SECRET: text });
    expect([String(key), others]).toEqual([text.trim(), {}]);
  });
  fc.assert(property, SEEDED);
});
