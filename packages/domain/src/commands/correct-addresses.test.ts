import { describe, test } from "vitest";
import { BSC } from "../testing/networks.fixture.ts";
import { given, has } from "../testing/scene.fixture.ts";
import {
  after,
  cancelled,
  confirmed,
  corrected,
  DAY,
  depositAddress,
  from,
  inMempool,
  invoice,
  lookedAt,
  MINUTE,
  orphaned,
  registered,
  replaced,
  resolved,
  retired,
  START,
  together,
} from "../testing/steps.fixture.ts";

const CHAIN = "chain:ethereum";
const EARLY = { at: START + MINUTE };
const later = after(10 * MINUTE);

describe("a correction", () => {
  const adaThenBob = [depositAddress("till", { reference: "ada" }), later, corrected("till", "deposit", "bob")];

  test("gives new money to the new customer, and leaves what was credited", () => {
    given(depositAddress("till", { reference: "ada" }), confirmed("5"), corrected("till", "deposit", "bob"))
      .when(lookedAt(), confirmed("5"), confirmed("7", { txid: "new" }))
      .gives({ balances: { [CHAIN]: "12", "customer:ada": "5", "customer:bob": "7" } });
  });

  test("leaves earlier money with the earlier customer, though it is read late, mined again or replaced", () => {
    const adas = { balances: { [CHAIN]: "5", "customer:ada": "5" } };
    given(adaThenBob)
      .when(confirmed("5", EARLY))
      .gives(adas)
      .when(orphaned(), confirmed("5", { block: "second" }))
      .gives(adas)
      .when(orphaned({ block: "second" }), inMempool("5"), replaced("bump"), confirmed("5", { txid: "bump" }))
      .gives(adas);
  });

  test("makes a treasury address a customer's, and its earlier money stays a transfer", () => {
    given(registered("treasury", "till"), later, corrected("till", "deposit", "ada"))
      .when(confirmed("5", EARLY), orphaned(), confirmed("5", { block: "second" }), confirmed("7", { txid: "new" }))
      .gives({ transfers: ["confirmed in 5"], payments: ["confirmed 7"] });
  });

  test("makes a customer's address the treasury, and its earlier money stays the customer's", () => {
    given(depositAddress("till"), later, corrected("till", "treasury"))
      .when(confirmed("5", EARLY), orphaned(), confirmed("5", { block: "second" }), confirmed("7", { txid: "new" }))
      .gives({ transfers: ["confirmed in 7"], balances: { [CHAIN]: "12", "customer:till": "5", external: "7" } });
  });

  test("takes an address from an invoice only once that has closed", () => {
    given(invoice())
      .refuses(corrected("till", "deposit", "ada"), "conflict", "cancel it first")
      .when(cancelled(), corrected("till", "deposit", "ada"), confirmed("100"))
      .gives({ invoices: ["cancelled"], payment: has({ status: "confirmed", reference: "ada", invoice_id: null }) });
  });

  test("that changes nothing is ignored, and one of an unknown address is refused", () => {
    given(adaThenBob)
      .refuses(corrected("other", "pool"), "not_found", "not registered")
      .when(corrected("till", "deposit", "bob"))
      .gives({ outcome: "ignored" });
  });
});

describe("a retired address", () => {
  test("goes to no invoice, even if it is registered again", () => {
    given(from("request", together(registered("pool", ["a", "b"]), retired("a"))), registered("pool", "a"))
      .when(registered("pool", "a", { on: BSC }), invoice("1", { address: null }))
      .gives({ addresses: ["b"] })
      .refuses(invoice("1", { id: "drawn", address: null }), "conflict", "no free address")
      .refuses(invoice("1", { id: "named", address: "a" }), "conflict", "is retired");
  });

  test.each(["pool", "treasury"])("holds what reaches it, if it was a %s address", (kind) => {
    given(registered(kind, "till"), from("ledger", retired("till")), after(DAY))
      .when(confirmed("5"))
      .gives({ reviews: ["open retired_address 5"], balances: { [CHAIN]: "5", suspense: "5" } });
  });

  test("shows held money with its invoice, and credits what was made before", () => {
    given(invoice(), later, retired("till"))
      .when(confirmed("60", EARLY), confirmed("40", { txid: "new" }))
      .gives({ invoices: ["underpaid"], review: has({ reason: "retired_address", invoice_id: "inv" }) });
  });

  test("keeps its customer, whom an operator can credit", () => {
    given(depositAddress("till", { reference: "ada" }), retired("till"), confirmed("5"))
      .when(resolved("credit"))
      .gives({ balances: { [CHAIN]: "5", "customer:ada": "5" } });
  });

  test("works again after a correction, for new money only", () => {
    given(depositAddress("till"), retired("till"), later, corrected("till", "deposit", "bob"))
      .when(confirmed("7", { txid: "new" }), confirmed("5", EARLY))
      .gives({ payments: ["confirmed 7", "held 5 retired_address"], payment: has({ reference: "till" }) });
  });

  test("is still the sender of a sweep", () => {
    given(depositAddress("till"), registered("treasury", "vault"), retired("till"))
      .when(confirmed("5", { from: "till", to: "vault" }))
      .gives({ transfers: ["confirmed internal 5"] });
  });

  test("must be registered, and a list is refused whole", () => {
    given(registered("pool", "a")).refuses(retired("a", "b"), "not_found", "b is not registered");
  });
});
