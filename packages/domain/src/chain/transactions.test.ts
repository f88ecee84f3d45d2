import { describe, expect, test } from "vitest";
import { BITCOIN } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import {
  announced,
  confirmed,
  expiry,
  inMempool,
  invoice,
  replaced,
  settings,
  together,
} from "../testing/steps.fixture.ts";
import { rowsOf } from "../testing/store.fixture.ts";
import { MAX_CLAIMS } from "./transactions.ts";

describe("a Bitcoin payment in the mempool", () => {
  const waiting = (...steps) => on(BITCOIN).given(invoice("1"), ...steps, inMempool("1"));

  test("is pending, and never credited", () => {
    waiting().gives({
      invoice: has({ status: "processing", amount_pending: "1" }),
      payment: has({ confirmations: 0 }),
      balances: {},
    });
  });

  test("is credited once, under the new txid, when its fee is raised", () => {
    waiting()
      .when(replaced("bump"), confirmed("1", { txid: "bump" }))
      .gives({
        invoices: ["paid"],
        payments: ["failed replaced", "confirmed 1"],
        payment: has({ txid: "bump" }),
        entries: ["chain:bitcoin > sales 1"],
      });
  });

  test("fails when it is replaced by one to another address", () => {
    waiting()
      .when(replaced("theft"), confirmed("1", { txid: "theft", to: "payer2" }))
      .gives({ invoices: ["open"], payment: has({ status: "failed" }), entries: [] });
  });

  test("stays on time through fee bumps after expiry", () => {
    waiting()
      .when(
        expiry,
        replaced("bump"),
        inMempool("1", { txid: "bump" }),
        replaced("last", { txid: "bump" }),
        confirmed("1", { txid: "last" }),
      )
      .gives({ invoices: ["paid"], reviews: [] });
  });

  test("stays on time when its replacement also replaces a late one", () => {
    waiting()
      .when(
        expiry,
        inMempool("1", { txid: "late" }),
        replaced("bump"),
        replaced("bump", { txid: "late" }),
        confirmed("1", { txid: "bump" }),
      )
      .gives({ invoices: ["paid"] });
  });

  test("does not close its invoice short when one record tells of it and of its replacement", () => {
    on(BITCOIN)
      .given(
        settings({ underpaid: "refund" }),
        invoice("1"),
        confirmed("0.6", { txid: "first" }),
        inMempool("0.4"),
        expiry,
      )
      .when(together(replaced("bump"), inMempool("0.4", { txid: "bump" })))
      .gives({ invoices: ["processing"], reviews: [] })
      .when(confirmed("0.4", { txid: "bump" }))
      .gives({ invoices: ["paid"], balances: { "chain:bitcoin": "1", sales: "1" } });
  });
});

test("a flood of claims is bounded, and does not hide the true payment", () => {
  const flood = Array.from({ length: MAX_CLAIMS + 1 }, (_, index) => announced({ to: `forged${index}` }));
  const { store } = given(invoice())
    .when(together(...flood), announced(), confirmed("100"))
    .gives({ invoices: ["paid"] });
  expect(rowsOf(store, "transactions")[0].claims).toHaveLength(MAX_CLAIMS);
});
