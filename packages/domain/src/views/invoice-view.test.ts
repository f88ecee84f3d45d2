import { test } from "vitest";
import { BITCOIN, BSC, ETHEREUM, TRON } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import { cancelled, confirmed, expiry, invoice } from "../testing/steps.fixture.ts";

test.each(
  [
    [ETHEREUM, "USDT", "ethereum:usdt@1/transfer?address=till&uint256=1500000"],
    [ETHEREUM, "ETH", "ethereum:till@1?value=1500000000000000000"],
    [BSC, "USDT", "ethereum:bscusdt@56/transfer?address=till&uint256=1500000000000000000"],
    [BITCOIN, "BTC", "bitcoin:till?amount=1.5"],
    [TRON, "USDT", null],
  ].map(([network, symbol, uri]) => ({ network, symbol, uri })),
)("the payment URI for $symbol on $network.chain", ({ network, symbol, uri }) => {
  on(network)
    .given(invoice("1.5", { asset: symbol }))
    .gives({ invoice: has({ payment_uri: uri }) });
});

test("the payment URI asks for what is still due", () => {
  on(BITCOIN)
    .given(invoice("1"), confirmed("0.6"))
    .gives({ invoice: has({ payment_uri: "bitcoin:till?amount=0.4" }) });
});

test.each([
  ["paid", confirmed("100")],
  ["expired", expiry],
  ["cancelled", cancelled()],
])("an invoice that is %s has no payment URI", (status, step) => {
  given(invoice(), step).gives({ invoice: has({ status, payment_uri: null }) });
});
