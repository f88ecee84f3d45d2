import { describe, test } from "vitest";
import { FAMILIES } from "../testing/networks.fixture.ts";
import { given, on } from "../testing/scene.fixture.ts";
import {
  confirmed,
  deepened,
  expiry,
  invoice,
  mined,
  missing,
  orphaned,
  refunded,
  resolved,
  settings,
} from "../testing/steps.fixture.ts";

describe.each(FAMILIES)("a reorg on $chain", (network) => {
  const { chain } = network;
  const money = `${chain}.${network.assets[0].symbol.toLowerCase()}`;
  const books = `chain:${chain}`;

  test("before the depth, makes depth count from the new block", () => {
    on(network)
      .given(invoice(), mined("100"))
      .when(orphaned(), mined("100", { block: "next" }), deepened())
      .gives({ invoices: ["processing"], entries: [] })
      .when(deepened({ block: "next" }))
      .gives({ invoices: ["paid"], entries: [`${books} > sales 100`] });
  });

  test("before the depth, fails a payment that is never mined again", () => {
    on(network)
      .given(invoice(), mined("100"))
      .when(orphaned(), missing())
      .gives({ invoices: ["open"], payments: ["failed not_found"], entries: [] });
  });

  test("after confirmation, reverses the payment, which is credited again if it is mined again", () => {
    on(network)
      .given(invoice(), confirmed("100"))
      .when(orphaned())
      .gives({
        payments: ["reversed 100 reorg"],
        credited: ["100"],
        entries: [`sales > ${books} 100`],
        balances: {},
        events: [`payment.reversed.${money}`, `invoice.reversed.${chain}`, `invoice.open.${chain}`],
      })
      .when(orphaned())
      .gives({ outcome: "ignored" })
      .when(confirmed("100", { block: "next" }))
      .gives({
        balances: { [books]: "100", sales: "100" },
        events: [`payment.confirmed.${money}`, `invoice.paid.${chain}`],
      });
  });
});

test("a payment that turns up in another block is reversed without word of the old one", () => {
  given(invoice(), confirmed("100"))
    .when(mined("100", { block: "next" }), orphaned())
    .gives({ invoices: ["processing"], payments: ["confirming 100"], balances: {} });
});

test("a block can leave the chain and come back", () => {
  given(invoice(), confirmed("100"))
    .when(orphaned(), mined("100"))
    .gives({ invoices: ["processing"] })
    .when(deepened())
    .gives({ invoices: ["paid"], balances: { "chain:ethereum": "100", sales: "100" } });
});

test("a reorg undoes what a review did, and withdraws a refund that is not sent yet", () => {
  given(invoice(), confirmed("130"), resolved("refund"))
    .when(orphaned())
    .gives({ balances: {}, reviews: ["withdrawn overpaid 30"] });
});

test("no part is refunded while a part that a reorg took may still return", () => {
  given(settings({ underpaid: "refund" }), invoice(), confirmed("60", { txid: "first" }), confirmed("40"), expiry)
    .when(orphaned())
    .gives({ invoices: ["partially_paid"], reviews: [] })
    .when(missing())
    .gives({ reviews: ["refund_due underpaid 60"] });
});

describe("a refund that was sent before a reorg is not owed again", () => {
  const again = (amount) => [orphaned(), confirmed(amount, { block: "next" })];

  test("for a surplus", () => {
    given(settings({ overpaid: "refund" }), invoice(), confirmed("130"), refunded())
      .when(again("130"))
      .gives({
        invoices: ["paid"],
        credited: ["100"],
        reviews: ["resolved overpaid 30"],
        balances: { "chain:ethereum": "130", sales: "100", external: "30" },
      });
  });

  test("for a late payment", () => {
    given(settings({ late: "refund" }), invoice(), expiry, confirmed("100"), refunded())
      .when(again("100"), orphaned({ block: "next" }), confirmed("100"))
      .gives({ reviews: ["resolved late 100"], balances: { "chain:ethereum": "100", external: "100" } });
  });

  test("for the part of an underpaid invoice", () => {
    given(settings({ underpaid: "refund" }), invoice(), confirmed("60"), expiry, refunded())
      .when(again("60"))
      .gives({
        invoices: ["expired"],
        reviews: ["resolved underpaid 60"],
        balances: { "chain:ethereum": "60", external: "60" },
      });
  });

  test("nor does it pay the invoice when the payment before it is gone", () => {
    given(invoice(), confirmed("100", { txid: "first" }), confirmed("100"), refunded())
      .when(orphaned({ block: "firstblock" }), again("100"))
      .gives({ invoices: ["open"], balances: { "chain:ethereum": "100", external: "100" } });
  });
});
