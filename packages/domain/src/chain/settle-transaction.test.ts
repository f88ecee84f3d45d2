import { describe, test } from "vitest";
import { BSC, FAMILIES, SEPOLIA } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import {
  announced,
  confirmed,
  DAY,
  deepened,
  depositAddress,
  inMempool,
  invoice,
  mined,
  missing,
  orphaned,
  refunded,
  replaced,
  resolved,
  START,
  settings,
} from "../testing/steps.fixture.ts";

describe.each(FAMILIES)("on $chain", (network) => {
  const { chain } = network;
  const money = `${chain}.${network.assets[0].symbol.toLowerCase()}`;
  const books = `chain:${chain}`;

  test("an exact payment is detected, confirming, and then pays its invoice", () => {
    on(network)
      .given(invoice())
      .when(announced())
      .gives({ payments: ["detected"], events: [`payment.detected.${money}`, `invoice.processing.${chain}`] })
      .when(mined("100"))
      .gives({
        invoice: has({ amount_pending: "100", amount_received: "0" }),
        events: [`payment.confirming.${money}`],
        entries: [],
      })
      .when(deepened())
      .gives({
        invoice: has({ status: "paid", amount_received: "100", amount_pending: "0", amount_due: "0" }),
        credited: ["100"],
        entries: [`${books} > sales 100`],
        events: [`payment.confirmed.${money}`, `invoice.paid.${chain}`],
      });
  });

  test("the amount is the chain's, since a notification has none that counts", () => {
    on(network)
      .given(invoice())
      .when(announced(), confirmed("1"))
      .gives({ invoice: has({ status: "underpaid", amount_due: "99" }), balances: { [books]: "1", sales: "1" } });
  });

  test.each([
    ["alone", [announced({ to: "other" }), confirmed("100")]],
    ["before the true one", [announced({ to: "other" }), announced(), confirmed("100")]],
    ["after the chain was read", [confirmed("100"), announced({ to: "other" })]],
  ])("a notification with a changed recipient pays only the true one: %s", (_, steps) => {
    on(network)
      .given(invoice(), invoice("100", { id: "second", address: "other" }))
      .when(steps)
      .gives({ invoices: ["paid", "open"], balances: { [books]: "100", sales: "100" }, reviews: [] });
  });

  test.each([
    ["reverted", { reverted: true }],
    ["not_as_announced", {}],
  ])("a transaction that moved nothing fails as %s", (reason, options) => {
    on(network)
      .given(invoice())
      .when(announced(), confirmed([], options))
      .gives({ invoices: ["open"], payments: [`failed ${reason}`], entries: [], reviews: [] });
  });

  test("one notification is enough for a transaction that pays two invoices, one of them in two parts", () => {
    on(network)
      .given(invoice(), invoice("5", { id: "second", address: "other" }))
      .when(
        announced(),
        confirmed([{ amount: "60" }, { amount: "5", to: "other" }, { amount: "40" }, { amount: "7", to: "stranger" }]),
      )
      .gives({ invoices: ["paid", "paid"], payments: ["confirmed 100", "confirmed 5"] });
  });

  test("a transaction that is never found fails, stays failed when announced again, and revives when it appears", () => {
    on(network)
      .given(invoice(), announced())
      .when(missing())
      .gives({ invoices: ["open"], payments: ["failed not_found"] })
      .when(announced())
      .gives({ events: [] })
      .when(confirmed("100"))
      .gives({ invoices: ["paid"], payments: ["confirmed 100"] });
  });

  test("a node that is behind takes nothing back", () => {
    on(network)
      .given(invoice(), confirmed("100"))
      .when(inMempool("100"), missing(), mined("100"), replaced("bump"))
      .gives({ payments: ["confirmed 100"], events: [], entries: [] });
  });

  test("money from before an address's since pays nothing", () => {
    on(network)
      .given(invoice(), depositAddress("ada"))
      .when(confirmed([{ amount: "100" }, { amount: "5", to: "ada" }], { at: START - DAY }))
      .gives({ invoices: ["open"], payments: ["held 100 too_old", "held 5 too_old"], entries: [] });
  });

  test("a block's timestamp may lag by the chain's slack, and no more", () => {
    on(network)
      .given(invoice())
      .when(confirmed("100", { at: START - network.slackMs + 1000 }))
      .gives({ invoices: ["paid"] });
    on(network)
      .given(invoice())
      .when(confirmed("100", { at: START - network.slackMs }))
      .gives({ payments: ["held 100 too_old"] });
  });
});

test("the sender is the chain's, whoever the notification names", () => {
  given(invoice())
    .when(announced({ from: "hotwallet" }), confirmed("100", { from: "exchange" }))
    .gives({ invoices: ["paid"], payment: has({ from: "exchange" }) });
});

test("amounts of 18 decimals are exact", () => {
  const amount = "123456789.123456789012345678";
  on(BSC)
    .given(invoice(amount))
    .when(confirmed("123456789.123456789012345677"))
    .gives({ invoice: has({ status: "underpaid", amount_due: "0.000000000000000001" }) })
    .when(confirmed("0.000000000000000001", { txid: "rest" }))
    .gives({ invoices: ["paid"], balances: { "chain:bsc": amount, sales: amount } });
});

test("test money pays no invoice that was made on the main network", () => {
  given(invoice(), settings({ networks: [SEPOLIA] }))
    .when(announced({ on: SEPOLIA }), confirmed("100", { on: SEPOLIA }))
    .gives({
      invoices: ["open"],
      entries: [],
      events: ["test.payment.held.ethereum.usdt", "test.review.opened.unknown_address"],
    });
});

describe("coin that a contract sent, where the node has no traces", () => {
  const hidden = (options) => confirmed([], { complete: false, ...options });
  const held = () => given(invoice("1", { asset: "ETH" }), announced({ asset: "ETH" }), hidden());

  test("is held, and not called false", () => {
    held().gives({ payments: ["held unverifiable"], reviews: ["open unverifiable"], balances: {} });
  });

  test("is credited once a node with traces shows it, and a poorer node then changes nothing", () => {
    held()
      .when(confirmed("1", { asset: "ETH" }), hidden())
      .gives({ invoices: ["paid"], reviews: ["withdrawn unverifiable"], entries: ["chain:ethereum > sales 1 ETH"] });
  });

  test("is taken back if an operator credited it and traces show nothing", () => {
    held()
      .when(resolved("credit", { amount: "1" }), confirmed([]))
      .gives({ invoices: ["open"], payments: ["reversed 1 restated"], balances: {} });
  });

  test("is held again when it is mined again after a reorg", () => {
    held()
      .when(orphaned(), hidden({ block: "next" }))
      .gives({ payments: ["held unverifiable"], reviews: ["withdrawn unverifiable", "open unverifiable"] });
  });

  test("pays nothing if it was refunded before traces showed it", () => {
    held()
      .when(refunded({ amount: "1" }), confirmed("1", { asset: "ETH" }))
      .gives({ invoices: ["open"], balances: { "chain:ethereum ETH": "1", "external ETH": "1" } });
  });
});
