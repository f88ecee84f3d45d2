import { test } from "vitest";
import { SEPOLIA } from "../testing/networks.fixture.ts";
import { given, has } from "../testing/scene.fixture.ts";
import { adjusted, confirmed, depositAddress, settings } from "../testing/steps.fixture.ts";

test("an adjustment moves money between two accounts, with who and why", () => {
  given(depositAddress("ada"), confirmed("25", { to: "ada" }))
    .when(adjusted("10", "customer:ada", "sales"))
    .gives({
      balances: { "chain:ethereum": "25", "customer:ada": "15", sales: "10" },
      entry: has({ reason: "adjustment", by: "ops", note: "spent in the shop", chain: "ethereum" }),
    });
});

test("test money is adjusted in test accounts", () => {
  given(settings({ networks: [SEPOLIA] }))
    .when(adjusted("10", "external", "sales", SEPOLIA))
    .gives({ entries: ["test:external > test:sales 10"] });
});

test("an adjustment of nothing is refused", () => {
  given().refuses(adjusted("0", "external", "sales"), "invalid", "more than 0");
});
