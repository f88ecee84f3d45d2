import { expect, test } from "vitest";
import { BSC, ETHEREUM } from "../testing/networks.fixture.ts";
import { has, on } from "../testing/scene.fixture.ts";
import { from, invoice, registered, settings } from "../testing/steps.fixture.ts";
import { rowsOf } from "../testing/store.fixture.ts";

const keys = (ethereum, bsc = ethereum) => settings({ sequences: { [ETHEREUM.id]: ethereum, [BSC.id]: bsc } });
const drawn = (id, network = ETHEREUM) => invoice("100", { id, address: null, on: network });

/** The addresses of key `a` are `a0`, `a1` and so on. */
function stocked(sequence, ...indexes) {
  const addresses = indexes.flatMap((index) =>
    [ETHEREUM, BSC].map(({ id }) => ({
      ...{ network: id, address: sequence + index, kind: "pool", reference: null, since: null, stocked: true },
      derivation: { sequence, index, fingerprint: "73c5da0a", path: `0/${index}` },
    })),
  );
  return from("ledger", () => ({ type: "addresses.register", addresses }));
}

test("a key's addresses go out in order of index, whenever they were registered and whichever chain asks", () => {
  on(ETHEREUM)
    .given(registered("pool", ["other", "a2", "a1"]), keys("a"), stocked("a", 0, 1, 2))
    .when(drawn("first"))
    .gives({ invoice: has({ address: "a0" }) })
    .when(drawn("second", BSC))
    .gives({ invoice: has({ address: "a1" }) })
    .when(drawn("third"))
    .gives({ invoice: has({ address: "a2" }) })
    .refuses(drawn("fourth"), "conflict", "no free address");
});

test("an address that the shop registered earlier keeps its use, and gains its path", () => {
  const { store } = on(ETHEREUM)
    .given(registered("deposit", "a0", { reference: "ada" }), registered("treasury", "a1"))
    .when(invoice("1", { id: "named", address: "a2" }), registered("pool", "a3"), drawn("pooled"))
    .when(keys("a"), stocked("a", 0, 1, 2, 3, 4))
    .when(drawn("next"))
    .gives({ invoice: has({ address: "a4" }) })
    .when(stocked("a", 0, 1, 2, 3, 4))
    .gives({ outcome: "ignored" });
  expect(rowsOf(store, "addresses").map((row) => [row.kind, row.reference, row.derivation.path])).toEqual([
    ["deposit", "ada", "0/0"],
    ["treasury", null, "0/1"],
    ["invoice", null, "0/2"],
    ["pool", null, "0/3"],
    ["pool", null, "0/4"],
  ]);
});

test("a replaced key serves only the chain that still has it", () => {
  on(ETHEREUM)
    .given(keys("a"), stocked("a", 0, 1), keys("b", "a"))
    .refuses(drawn("early"), "conflict", "no free address")
    .when(stocked("b", 0), drawn("new"))
    .gives({ invoice: has({ address: "b0" }) })
    .when(drawn("old", BSC))
    .gives({ invoice: has({ address: "a0" }) });
});

test("once the key is removed, only the addresses that the shop has registered go out", () => {
  on(ETHEREUM)
    .given(keys("a"), stocked("a", 0, 1), settings())
    .refuses(drawn("none"), "conflict", "no free address")
    .when(registered("pool", "a1"), drawn("own"))
    .gives({ invoice: has({ address: "a1" }) });
});
