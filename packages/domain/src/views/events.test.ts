import { expect, test } from "vitest";
import { ETHEREUM } from "../testing/networks.fixture.ts";
import { given, newScene, play } from "../testing/scene.fixture.ts";
import { confirmed, depositAddress, invoice, mined, orphaned, settings, together } from "../testing/steps.fixture.ts";
import { emptyStore, eventsOf } from "../testing/store.fixture.ts";

test("one record tells of each status that a payment passes through, and of its invoice once, at the end", () => {
  given(invoice())
    .when(together(mined("100"), confirmed("100"), orphaned(), confirmed("100", { block: "other" })))
    .gives({
      events: [
        "payment.confirming.ethereum.usdt",
        "payment.confirmed.ethereum.usdt",
        "payment.reversed.ethereum.usdt",
        "payment.confirmed.ethereum.usdt",
        "invoice.paid.ethereum",
      ],
    });
});

test("an event shows the settings that held when its row changed, not those at the end of its record", () => {
  const networks = [{ ...ETHEREUM, explorer: "https://explorer.example/{txid}" }];
  // Only under version 1 may one record hold the facts of two writers.
  const scene = { ...newScene(), store: emptyStore() };
  play(scene, settings({ rules: 1 }), depositAddress("till"));
  play(scene, together(mined("5"), settings({ rules: 1, networks }), confirmed("5")));
  expect(eventsOf(scene.store).map(({ data }) => data.explorer_url)).toEqual([null, "https://explorer.example/tx"]);
});
