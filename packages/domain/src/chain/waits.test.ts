import { test } from "vitest";
import { BITCOIN, BSC, ETHEREUM, TRON } from "../testing/networks.fixture.ts";
import { has, on } from "../testing/scene.fixture.ts";
import { deepened, depositAddress, invoice, mined, registered } from "../testing/steps.fixture.ts";

test.each(
  [
    ["BSC", BSC, "100", 3],
    ["Bitcoin", BITCOIN, "0.01", 2],
    ["Bitcoin", BITCOIN, "0.01000001", 3],
    ["Bitcoin", BITCOIN, "1", 3],
    ["Bitcoin", BITCOIN, "1.00000001", 6],
  ].map(([name, network, amount, depth]) => ({ name, network, amount, depth })),
)("on $name, $amount is paid at depth $depth and not before", ({ network, amount, depth }) => {
  on(network)
    .given(invoice(amount), mined(amount))
    .when(deepened({ depth: depth - 1 }))
    .gives({ invoices: ["processing"], entries: [] })
    .when(deepened({ depth }))
    .gives({ invoices: ["paid"], payment: has({ confirmations: depth, confirmations_required: depth }) });
});

test.each([ETHEREUM, TRON])("on $chain no depth stands in for finality", (network) => {
  on(network)
    .given(invoice(), mined("100"))
    .when(deepened({ depth: 500, final: false }))
    .gives({ invoices: ["processing"] })
    .when(deepened({ depth: 500, final: true }))
    .gives({ invoices: ["paid"] });
});

test("a small part of a large invoice waits as long as the whole would", () => {
  on(BITCOIN)
    .given(invoice("2"))
    .when(mined("0.005", { depth: 5 }))
    .gives({ payment: has({ status: "confirming", confirmations_required: 6 }) });
});

test("payments in one block each wait for their own depth", () => {
  on(BITCOIN)
    .given(
      depositAddress("ada"),
      mined("5", { to: "ada" }),
      mined("0.001", { to: "ada", txid: "small", block: "txblock" }),
    )
    .when(deepened({ depth: 2 }))
    .gives({ payments: ["confirming 5", "confirmed 0.001"] })
    .when(deepened({ depth: 6 }))
    .gives({ payments: ["confirmed 5", "confirmed 0.001"] });
});

test("a block's reward is booked only once it can be spent, as a payment and in the treasury", () => {
  const shares = [
    { amount: "0.01", from: null },
    { amount: "3", from: null, to: "vault" },
  ];
  on(BITCOIN)
    .given(registered("treasury", "vault"), invoice("0.01"), mined(shares, { maturity: 100 }))
    .when(deepened({ depth: 99 }))
    .gives({ invoices: ["processing"], payment: has({ confirmations_required: 100 }), entries: [] })
    .when(deepened({ depth: 100 }))
    .gives({ invoices: ["paid"], transfer: has({ status: "confirmed" }) });
});
