import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeRecord, encodeRecord, NewerFormatError, RecordError } from "./record.ts";
import { RECORD_FORMAT } from "./stored/header.ts";
import { MAX_INSTANT_MS } from "./stored/values.ts";

const RUNS = { seed: 1, numRuns: 300 };
const words = fc.string({
  unit: fc.constantFrom("a", "\n", "\r", '"', "\\", "\u2028", "é", "💸"),
  minLength: 1,
  maxLength: 20,
});
const instant = fc.integer({ min: 0, max: MAX_INSTANT_MS });

const order = fc
  .record({
    reference: words,
    units: fc.bigInt({ min: 0n, max: 2n ** 256n - 1n }),
    expiresAt: instant,
    metadata: fc.dictionary(words, words),
  })
  .map((fields) => ({
    type: "invoice.create",
    id: "inv",
    network: "eip155:1",
    contract: null,
    decimals: 18,
    address: null,
    ...fields,
  }));

const records = fc.record({
  format: fc.constant(RECORD_FORMAT),
  id: words,
  at: instant,
  key: fc.option(words),
  origin: fc.constant({ kind: "delivery", source: "shop", route: "webhook" }),
  facts: fc.array(order, { maxLength: 3 }),
  problem: fc.option(words),
  body: fc.uint8Array({ maxLength: 500, size: "max" }),
});
const [sample] = fc.sample(records, RUNS);

test("a record comes back as it was, with its body byte for byte", () => {
  fc.assert(
    fc.property(records, (record) => void expect(decodeRecord(encodeRecord(record))).toEqual(record)),
    RUNS,
  );
});

test("a record that is cut within its first line is not a record", () => {
  const property = fc.property(records, fc.nat(), (record, cut) => {
    const bytes = encodeRecord(record);
    expect(() => decodeRecord(bytes.subarray(0, cut % (bytes.indexOf(10) + 1)))).toThrow(RecordError);
  });
  fc.assert(property, RUNS);
});

test.each(["", "\n", "null\n", "[]\n", "7\n", "{}\n", "<html>\n"])("%j is not a record", (line) => {
  expect(() => decodeRecord(new TextEncoder().encode(line))).toThrow(RecordError);
});

test.each(["a\0b", "\ud800"])("text that Postgres refuses is named by its key: %j", (key) => {
  expect(() => decodeRecord(encodeRecord({ ...sample, key }))).toThrow(/key: must not hold NUL/);
});

test("a later format is told from rubbish, so that it is never skipped", () => {
  const newer = encodeRecord({ ...sample, format: RECORD_FORMAT + 1, facts: [{ type: "unheard.of" }] });
  expect(() => decodeRecord(newer)).toThrow(NewerFormatError);
});
