import { test } from "vitest";
import { BSC } from "../testing/networks.fixture.ts";
import { given } from "../testing/scene.fixture.ts";
import {
  after,
  confirmed,
  DAY,
  depositAddress,
  invoice,
  lookedAt,
  registered,
  START,
  settings,
} from "../testing/steps.fixture.ts";

test("registering an address again changes nothing", () => {
  given(depositAddress("ada")).when(depositAddress("ada")).gives({ outcome: "ignored" });
});

test("an address keeps its use and its customer, and an import is refused whole", () => {
  given(depositAddress("ada"))
    .refuses(registered("pool", ["new", "ada"]), "conflict", "as a deposit address")
    .refuses(depositAddress("ada", { reference: "eve", on: BSC }), "conflict", "another reference");
});

test("an address that an invoice named can join the pool", () => {
  given(settings({ reuseAfterMs: 0 }), invoice(), after(2 * DAY), registered("pool", "till"))
    .when(invoice("1", { id: "next", address: null }))
    .gives({ addresses: ["till", "till"] });
});

test("a since that a user chose has no slack", () => {
  const ada = depositAddress("ada", { since: START - DAY });
  given(ada)
    .when(confirmed("5", { to: "ada", at: START - DAY }))
    .gives({ payments: ["confirmed 5"] });
  given(ada)
    .when(confirmed("5", { to: "ada", at: START - DAY - 1000 }))
    .gives({ payments: ["held 5 too_old"] });
});

test("registering an address never undoes a decision", () => {
  given(invoice(), confirmed("100"), depositAddress("payer", { since: START }))
    .when(lookedAt(), confirmed("100"))
    .gives({ invoices: ["paid"], balances: { "chain:ethereum": "100", sales: "100" } });
});
