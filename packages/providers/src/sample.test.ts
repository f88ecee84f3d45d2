import { expect, test } from "vitest";
import { deliveryRecord } from "./delivery-record.ts";
import { bytesOf, SAMPLES, sourceOf } from "./registry.fixture.ts";

const sources = SAMPLES.map((sample) => sourceOf(sample)).filter((source) => source.sample);

test.each(sources)("each sample of $provider is new, verifies, and can move no live money", (source) => {
  const at = Date.now();
  const [first, second] = [source.sample(at), source.sample(at)].map(({ headers, body }) => {
    expect(source.verify({ headers, body: bytesOf(body), at })).toEqual({ result: "valid" });
    return deliveryRecord(source, bytesOf(body), "webhook", at);
  });
  expect(first.key).not.toBe(second.key);
  expect(first.facts).toMatchObject([source.network ? { claim: null } : { environment: "test" }]);
});
