import { shortDigest } from "@hookledger/crypto";
import { expect, test } from "vitest";
import { given } from "../testing/scene.fixture.ts";
import { hostedSource, keyed, providerEvent, released, resolved, settings } from "../testing/steps.fixture.ts";

test("an event with no rule is passed on once, and never booked", () => {
  const payout = keyed("e1", providerEvent("payout.completed"));
  given()
    .when(payout, payout)
    .gives({ events: ["provider.snapex.payout.completed"], entries: [], reviews: [] });
});

test("its type can put no wildcard or empty token into a subject", () => {
  given()
    .when(providerEvent("a b..*.>"))
    .gives({ events: ["provider.snapex.a_b._._._"] });
});

test("one that brought money opens a review, which can only be dismissed", () => {
  given()
    .when(providerEvent("static_deposit.credited", true))
    .gives({ events: ["provider.snapex.static_deposit.credited", "review.opened.amount_unknown"], entries: [] })
    .refuses(resolved("credit", { amount: "5" }), "invalid", "adjustment")
    .refuses(resolved("refund"), "invalid", "adjustment")
    .when(resolved("dismiss"))
    .gives({ reviews: ["resolved amount_unknown"] });
});

test("its id does not depend on its record or its source's name", () => {
  const ids = [
    given(providerEvent("refund", true)),
    given(settings(), providerEvent("refund", true, { source: "new" })),
  ];
  const [one, other] = ids.map(({ store }) => store.events.map(({ id }) => id));
  expect(one).toEqual(other);
});

test("it has one review, though it comes under another key or release 0.1.0 had it under another name", () => {
  const again = keyed("new key", providerEvent("refund", true, { source: "new" }));
  given(providerEvent("refund", true)).when(again).gives({ outcome: "ignored" });
  const old = keyed(shortDigest("shop", "translated", "e1"), released(providerEvent("refund", true)));
  given(settings({ sources: [hostedSource("shop")] }), old)
    .when(again)
    .gives({ outcome: "ignored" });
});
