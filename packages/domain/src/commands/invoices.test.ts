import { describe, expect, test } from "vitest";
import { BSC, SEPOLIA } from "../testing/networks.fixture.ts";
import { given, has, newScene, play, summarize } from "../testing/scene.fixture.ts";
import {
  after,
  cancelled,
  confirmed,
  DAY,
  depositAddress,
  expiry,
  hosted,
  invoice,
  MINUTE,
  registered,
  settings,
} from "../testing/steps.fixture.ts";
import { replay, rowsOf } from "../testing/store.fixture.ts";

const second = (options) => invoice("100", { id: "second", ...options });
const fromPool = (id, options) => invoice("100", { id, address: null, ...options });

test("a new invoice is announced once", () => {
  given()
    .when(invoice(), invoice())
    .gives({ outcome: "ignored", invoice: has({ version: 1, amount_due: "100" }), events: ["invoice.open.ethereum"] });
});

test.each([
  ["expires", [expiry]],
  ["is cancelled", [cancelled()]],
  ["is paid", [confirmed("100")]],
])("an address stays with its invoice for the watch period after it %s", (_, closing) => {
  given(invoice())
    .refuses(second(), "conflict", "till serves the invoice inv")
    .when(closing, after(DAY - MINUTE))
    .refuses(second({ on: BSC }), "conflict", "till serves the invoice inv")
    .when(after(MINUTE), second())
    .gives({ outcome: "applied", addresses: ["till", "till"] });
});

test("a reference is taken while its invoice is live or paid", () => {
  const again = second({ reference: "inv", address: "other" });
  given(invoice())
    .refuses(again, "conflict", "which is open")
    .when(confirmed("100"))
    .refuses(again, "conflict", "which is paid");
  given(invoice(), expiry)
    .when(again)
    .gives({ invoices: ["expired", "open"] });
});

test("an invoice needs an amount, a network, an asset and an address that it may use", () => {
  given(depositAddress("ada"), registered("treasury", "vault"))
    .refuses(invoice("0"), "invalid", "more than 0")
    .refuses(invoice("1", { on: SEPOLIA }), "invalid", "network")
    .refuses(invoice("1", { asset: "dai" }), "invalid", "asset")
    .refuses(invoice("1", { address: "ada" }), "conflict", "deposit address")
    .refuses(invoice("1", { address: "vault" }), "conflict", "treasury address");
});

test("only an invoice of our own that is not paid can be cancelled", () => {
  const { store } = given(hosted("created"));
  given(hosted("created"), invoice(), confirmed("100"))
    .refuses(cancelled(), "conflict", "is paid")
    .refuses(cancelled("none"), "not_found", "no invoice")
    .refuses(cancelled(rowsOf(store, "invoices")[0].id), "conflict", "snapex hosts");
  given(invoice())
    .when(cancelled(), cancelled())
    .gives({ outcome: "ignored", events: ["invoice.cancelled.ethereum"] });
});

describe("a pool that reuses its addresses", () => {
  const reusing = settings({ reuseAfterMs: 0 });

  test("hands out the address that has been idle longest, until none is free", () => {
    given(
      reusing,
      registered("pool", ["a", "b", "c"]),
      fromPool("one"),
      fromPool("two"),
      cancelled("two"),
      cancelled("one"),
      after(DAY),
    )
      .when(fromPool("three"), fromPool("four"), fromPool("five"))
      .gives({ addresses: ["a", "b", "c", "b", "a"] })
      .refuses(fromPool("six"), "conflict", "no free address");
  });

  test("serves only its own network, and gives an address that two networks share to one invoice", () => {
    given(registered("pool", ["a", "b"]), registered("pool", "a", { on: BSC }), fromPool("one")).refuses(
      fromPool("two", { on: BSC }),
      "conflict",
      "no free address",
    );
  });

  test("keeps its order wherever a batch ends", () => {
    const scene = newScene();
    const names = Array.from({ length: 12 }, (_, index) => `a${index}`);
    play(
      scene,
      reusing,
      registered("pool", names),
      invoice("1", { id: "n1", address: "a1" }),
      invoice("1", { id: "n2", address: "a2" }),
    );
    play(
      scene,
      ["p", "q", "r"].map((id) => fromPool(id)),
      cancelled("q"),
      cancelled("n2"),
      after(DAY),
    );
    play(
      scene,
      names.slice(3).map((name) => fromPool(name)),
    );
    expect(summarize(scene).addresses).toEqual(["a1", "a2", "a0", "a3", "a4", ...names.slice(5), "a3", "a2"]);
    for (let size = 2; size < scene.log.length; size++) expect(replay(scene.log, [size])).toEqual(scene.store);
  });
});
