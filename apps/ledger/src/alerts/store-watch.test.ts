import { expect, test } from "vitest";
import { watchStore } from "./store-watch.ts";

test("questions that hang or fail for five seconds raise the alert, and one answer clears it", async () => {
  let now = 0;
  const watch = watchStore("nats", () => now);
  const detailsAt = (at) => {
    now = at;
    return watch.alerts().map(({ detail }) => detail);
  };

  expect(detailsAt(60_000)).toEqual([]);
  void watch.observe(new Promise(() => {}));
  expect([detailsAt(64_999), detailsAt(65_000)]).toEqual([[], ["no answer since 1970-01-01T00:01:00.000Z"]]);
  await expect(watch.observe(Promise.reject(new Error("timeout")))).rejects.toThrow("timeout");
  expect(detailsAt(66_000)).toEqual(["no answer since 1970-01-01T00:01:00.000Z: timeout"]);
  expect([await watch.observe(Promise.resolve(7)), detailsAt(99_000)]).toEqual([7, []]);
});
