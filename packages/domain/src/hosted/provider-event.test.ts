import { test } from "vitest";
import { given } from "../testing/scene.fixture.ts";
import { keyed, providerEvent, resolved } from "../testing/steps.fixture.ts";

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
