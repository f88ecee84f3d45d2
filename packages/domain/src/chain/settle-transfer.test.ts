import { describe, test } from "vitest";
import { BITCOIN, ETHEREUM, FAMILIES, TRON } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import {
  announced,
  confirmed,
  deepened,
  depositAddress,
  invoice,
  mined,
  orphaned,
  registered,
} from "../testing/steps.fixture.ts";

const treasury = registered("treasury", "vault");

describe.each(FAMILIES)("on $chain", (network) => {
  const { chain } = network;
  const money = `${chain}.${network.assets[0].symbol.toLowerCase()}`;
  const books = `chain:${chain}`;

  test("a sweep out is booked once it is deep enough, and undone by a reorg", () => {
    const sweep = { txid: "sweep", from: "till", to: "exchange" };
    on(network)
      .given(invoice(), confirmed("100"))
      .when(announced(sweep), mined("100", sweep))
      .gives({ events: [`transfer.confirming.${money}`], entries: [] })
      .when(deepened({ block: "sweepblock" }))
      .gives({
        invoices: ["paid"],
        events: [`transfer.confirmed.${money}`],
        balances: { sales: "100", external: "-100" },
      })
      .when(orphaned({ block: "sweepblock" }))
      .gives({ events: [`transfer.reversed.${money}`], balances: { [books]: "100", sales: "100" } });
  });

  test("money into the treasury is no sale, and a move between our addresses changes no balance", () => {
    on(network)
      .given(treasury, depositAddress("ada"))
      .when(confirmed("9", { to: "vault" }), confirmed("5", { txid: "sweep", from: "ada", to: "vault" }))
      .gives({
        transfers: ["confirmed in 9", "confirmed internal 5"],
        payments: [],
        balances: { [books]: "9", external: "9" },
      });
  });

  describe("a webhook that does not name the sender of a move between our addresses", () => {
    const move = { from: "ada" };
    const webhook = announced({ from: null });
    const shop = () => on(network).given(depositAddress("ada"), invoice());

    test("fails no payment: the one that it announced is withdrawn, and stays so", () => {
      shop()
        .when(webhook, confirmed("5", move))
        .gives({ transfers: ["confirmed internal 5"], payments: ["withdrawn"], invoices: ["open"], reviews: [] })
        .when(webhook, orphaned(), webhook, confirmed("5", { ...move, block: "other" }))
        .gives({ events: [`transfer.reversed.${money}`, `transfer.confirmed.${money}`], payments: ["withdrawn"] });
    });

    test("makes no payment once the chain has been read", () => {
      shop()
        .when(confirmed("5", move), webhook)
        .gives({ events: [`transfer.confirmed.${money}`], payments: [] });
    });

    test("does not keep a stranger's money in the same transaction from paying", () => {
      shop()
        .when(webhook, mined("5", { ...move, complete: false }))
        .when(confirmed([{ ...move, amount: "5" }, { amount: "100" }]))
        .gives({ transfers: ["confirmed internal 5"], payments: ["confirmed 100"], invoices: ["paid"] });
    });
  });

  test("coin from the treasury is gas, and pays no invoice", () => {
    const gas = { from: "vault", asset: network.assets.at(-1).symbol };
    on(network)
      .given(treasury, invoice("1", gas))
      .when(announced(gas), confirmed("1", gas))
      .gives({ invoices: ["open"], transfers: ["confirmed internal 1"], payments: [], reviews: [], balances: {} });
  });
});

test.each([ETHEREUM, TRON])("on $chain, tokens from the treasury are credited like any deposit", (network) => {
  on(network)
    .given(treasury, depositAddress("ada"))
    .when(confirmed("25", { from: "vault", to: "ada" }))
    .gives({
      payments: ["confirmed 25"],
      transfers: ["confirmed out 25"],
      balances: { "customer:ada": "25", external: "-25" },
    });
});

test.each([ETHEREUM, TRON])("on $chain, an NFT's id is never an amount", (network) => {
  const nft = { tokenId: "100000000" };
  on(network)
    .given(invoice())
    .when(announced(nft), confirmed([nft]))
    .gives({
      invoices: ["open"],
      transfer: has({ token_id: "100000000", amount: null }),
      events: [`transfer.confirmed.${network.chain}.unlisted`],
      entries: [],
    });
});

test("two movements between the same addresses are one transfer, however often it is read", () => {
  const both = confirmed([
    { amount: "60", to: "vault" },
    { amount: "40", to: "vault" },
  ]);
  given(treasury)
    .when(both, both)
    .gives({
      transfers: ["confirmed in 100"],
      entries: ["chain:ethereum > external 100"],
      events: ["transfer.confirmed.ethereum.usdt"],
    });
});

test("change that returns to its sender is nothing", () => {
  on(BITCOIN)
    .given(treasury)
    .when(
      confirmed([
        { amount: "1", from: "vault", to: "exchange" },
        { amount: "4", from: "vault", to: "vault" },
      ]),
    )
    .gives({ transfers: ["confirmed out 1"] });
});

test("a transfer fails if it leaves the chain before it is deep enough", () => {
  given(treasury, mined("9", { to: "vault" }))
    .when(orphaned())
    .gives({ transfers: ["failed in 9"], entries: [] });
});
