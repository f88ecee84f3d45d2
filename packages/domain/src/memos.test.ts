import { expect, test } from "vitest";
import { given } from "./testing/scene.fixture.ts";
import { rowsOf } from "./testing/store.fixture.ts";

const noted = (scope, value) => () => ({ type: "memos.written", scope, memos: [{ key: "cursor", value }] });
const memosIn = ({ store }) => rowsOf(store, "memos").map(({ scope, key, value }) => [scope, key, value]);

test("a memo is replaced within its own scope, and books and announces nothing", () => {
  const story = given(noted("one", "1"), noted("other", "1"))
    .when(noted("one", "2"))
    .gives({ outcome: "applied", events: [], entries: [] });
  expect(memosIn(story)).toEqual([
    ["one", "cursor", "2"],
    ["other", "cursor", "1"],
  ]);
});

test("writing what is known, or forgetting what is not, changes nothing", () => {
  given(noted("one", "1"))
    .when(noted("one", "1"))
    .gives({ outcome: "ignored" })
    .when(noted("other", null))
    .gives({ outcome: "ignored" });
});

test("a memo can be forgotten, and written again", () => {
  const story = given(noted("one", "1")).when(noted("one", null)).gives({ outcome: "applied" });
  expect(memosIn(story)).toEqual([["one", "cursor", null]]);
  expect(memosIn(story.when(noted("one", "1")))).toEqual([["one", "cursor", "1"]]);
});
