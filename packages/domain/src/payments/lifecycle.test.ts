import { describe, expect, onTestFinished, test, vi } from "vitest";
import { Books } from "../books/books.ts";
import { asset, ETHEREUM, FAMILIES } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import {
  announced,
  confirmed,
  deepened,
  depositAddress,
  invoice,
  lookedAt,
  mined,
  orphaned,
  registered,
  resolved,
  settings,
} from "../testing/steps.fixture.ts";
import { rowsOf } from "../testing/store.fixture.ts";
import { amendPayment } from "./amend-payment.ts";
import { creditHeld } from "./lifecycle.ts";

describe.each(FAMILIES)("on $chain", (network) => {
  const books = `chain:${network.chain}`;
  const money = `${network.chain}.${network.assets[0].symbol.toLowerCase()}`;

  test("a top-up pays an underpaid invoice, once", () => {
    on(network)
      .given(invoice())
      .when(confirmed("60"))
      .gives({ invoice: has({ status: "underpaid", amount_received: "60", amount_due: "40" }), reviews: [] })
      .when(confirmed("40", { txid: "rest" }))
      .gives({
        events: [`payment.confirmed.${money}`, `invoice.paid.${network.chain}`],
        balances: { [books]: "100", sales: "100" },
      });
  });

  test.each([
    ["hold", "100", ["open overpaid 30"], { sales: "100", suspense: "30" }],
    ["credit", "130", [], { sales: "130" }],
    ["refund", "100", ["refund_due overpaid 30"], { sales: "100", refunds_due: "30" }],
  ])("an overpayment pays, and policy can %s the surplus", (overpaid, credited, reviews, balances) => {
    on(network)
      .given(settings({ overpaid }), invoice())
      .when(confirmed("130"))
      .gives({ invoices: ["paid"], credited: [credited], reviews, balances: { [books]: "130", ...balances } });
  });
});

test.each([
  ["99.6", "paid"],
  ["99.5", "paid"],
  ["99.499999", "underpaid"],
  ["99.4", "underpaid"],
])("with a tolerance of 50 basis points, %s of 100 leaves it %s", (amount, status) => {
  given(settings({ toleranceBps: 50 }), invoice())
    .when(confirmed(amount))
    .gives({ invoices: [status], credited: [amount] });
});

test("a surplus below the dust limit is credited, and one at the limit is reviewed", () => {
  given(invoice())
    .when(confirmed("100.009999"))
    .gives({ credited: ["100.009999"], reviews: [] });
  given(invoice())
    .when(confirmed("100.01"))
    .gives({ credited: ["100"], reviews: ["open overpaid 0.01"] });
});

test.each([
  ["0", "failed not_as_announced"],
  ["0.009999", "failed 0.009999 dust"],
])("a transfer of %s leaves the invoice as it was", (amount, payment) => {
  given(invoice())
    .when(announced(), mined(amount))
    .gives({ invoices: ["open"] })
    .when(deepened())
    .gives({ invoices: ["open"], payments: [payment], balances: {}, reviews: [] });
});

test("dust credits no customer and opens no review", () => {
  given(depositAddress("ada"), registered("pool", "till"))
    .when(confirmed([{ amount: "0.001", to: "ada" }, { amount: "0.001" }]))
    .gives({ payments: ["failed 0.001 dust", "failed 0.001 dust"], balances: {}, reviews: [] });
});

test.each([
  ["99.995", "0.005"],
  ["0.005", "99.995"],
])("dust that completes an invoice counts: %s, then %s", (first, second) => {
  given(invoice())
    .when(confirmed(first), confirmed(second, { txid: "rest" }))
    .gives({ invoices: ["paid"], credited: [first, second], balances: { "chain:ethereum": "100", sales: "100" } });
});

test("dust on a paid invoice costs a later payment work in proportion to its count", () => {
  const reads = vi.spyOn(Books.prototype, "get");
  onTestFinished(() => reads.mockRestore());
  function readsAfter(pieces) {
    const dust = Array.from({ length: pieces }, (_, index) => confirmed("0.001", { txid: `dust${index}` }));
    const scene = given(invoice(), ...dust, confirmed("100", { txid: "price" }));
    reads.mockClear();
    scene.when(confirmed("5", { txid: "extra" }));
    return reads.mock.calls.length;
  }
  expect(readsAfter(40)).toBeLessThanOrEqual(4 * readsAfter(10));
});

test("dust that a reorg took completes nothing", () => {
  given(invoice(), confirmed("0.005"), orphaned())
    .when(confirmed("99.995", { txid: "rest" }))
    .gives({ invoices: ["underpaid"] });
});

test("a deposit in a token that is listed later gets a review when it is looked at again", () => {
  const dai = confirmed("25", { to: "ada", asset: "dai" });
  given(depositAddress("ada"), dai, settings({ networks: [{ ...ETHEREUM, assets: [asset("DAI", "dai", 6)] }] }))
    .when(lookedAt(), dai)
    .gives({ reviews: ["open unlisted_asset 25"], entries: [] })
    .when(resolved("credit"))
    .gives({ balances: { "chain:ethereum DAI": "25", "customer:ada DAI": "25" } });
});

test("a status changes only by a transition that starts from it", () => {
  const { store } = given(invoice(), mined("100"));
  const [payment] = rowsOf(store, "payments");
  const books = new Books(store.checkpoint);
  books.loadRows("settings", ["settings"], []);
  books.loadRows("payments", [], [payment]);
  expect(() => creditHeld(books, payment, 1n)).toThrow(/is no transition for pay_\w+, which is confirming/);
  expect(() => amendPayment(books, { ...payment, status: "confirmed" })).toThrow("only by a transition");
});
