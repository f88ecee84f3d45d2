import { expect, test } from "vitest";
import { asset, ETHEREUM, TRON } from "../testing/networks.fixture.ts";
import { given, has } from "../testing/scene.fixture.ts";
import {
  confirmed,
  deepened,
  invoice,
  lookedAt,
  mined,
  orphaned,
  resolved,
  START,
  settings,
} from "../testing/steps.fixture.ts";
import { rowsOf } from "../testing/store.fixture.ts";

test("settings are compared with those in force, so going back is a change", () => {
  given()
    .when(settings())
    .gives({ outcome: "ignored" })
    .when(settings({ late: "credit" }), settings())
    .gives({ outcome: "applied" });
});

test("a change of policy leaves decisions as they are", () => {
  given(invoice(), confirmed("130"))
    .when(settings({ overpaid: "credit" }), lookedAt(), confirmed("130"))
    .gives({ events: [], entries: [], reviews: ["open overpaid 30"] });
});

test("an invoice keeps the tolerance with which it was made", () => {
  given(invoice(), settings({ toleranceBps: 50 }))
    .when(confirmed("99.6"))
    .gives({ invoices: ["underpaid"] });
});

test("a network that was removed takes no new invoice, and finishes its payments", () => {
  given(invoice(), mined("100"), settings({ networks: [TRON] }))
    .refuses(invoice("1", { id: "next", address: "other" }), "invalid", "not in the configuration")
    .when(deepened())
    .gives({ invoices: ["paid"] });
});

test("a payment is reversed in full though its asset is no longer listed", () => {
  given(invoice(), confirmed("100"), settings({ networks: [{ ...ETHEREUM, assets: [] }] }))
    .when(orphaned())
    .gives({ balances: {} });
});

test("an invoice made with the wrong decimals is not paid by a sum that only looks the same", () => {
  const mended = { ...ETHEREUM, assets: [asset("USDT", "usdt", 8)] };
  given(invoice(), settings({ networks: [mended] }))
    .when(confirmed("1", { on: mended }))
    .gives({ payments: ["held 1 wrong_asset"] })
    .when(resolved("credit"))
    .gives({ invoice: has({ status: "underpaid", amount_received: "1", amount_due: "99" }) });
});

test("a source keeps the time at which it first appeared", () => {
  const sources = [{ name: "shop", provider: "snapex", network: null, since: null }];
  const { store } = given(settings({ sources }), settings(), settings({ sources }));
  expect(rowsOf(store, "settings")[0].firstSeen).toEqual({ shop: START + 1000 });
});
