import { describe, test } from "vitest";
import { BSC, ETHEREUM, FAMILIES, TRON } from "../testing/networks.fixture.ts";
import { given, has, on } from "../testing/scene.fixture.ts";
import {
  after,
  announced,
  cancelled,
  confirmed,
  DAY,
  deepened,
  depositAddress,
  expiry,
  HOUR,
  invoice,
  MINUTE,
  mined,
  registered,
  START,
  settings,
} from "../testing/steps.fixture.ts";

describe.each(FAMILIES)("on $chain", (network) => {
  const books = `chain:${network.chain}`;
  const money = `${network.chain}.${network.assets[0].symbol.toLowerCase()}`;
  const onTime = { at: START + 10 * MINUTE };

  test("a second payment to a paid invoice is extra", () => {
    on(network)
      .given(invoice(), confirmed("100"))
      .when(confirmed("100", { txid: "again" }))
      .gives({ entries: [`${books} > suspense 100`], events: [`payment.held.${money}`, "review.opened.extra"] });
  });

  test("a payment to a pool address with no invoice is extra", () => {
    on(network)
      .given(registered("pool", "till"))
      .when(confirmed("100"))
      .gives({ payments: ["held 100 extra"] });
  });

  test("a payment mined in time pays, however late it confirms", () => {
    on(network)
      .given(invoice(), mined("100"))
      .when(expiry)
      .gives({ invoices: ["processing"] })
      .when(deepened())
      .gives({ invoices: ["paid"] });
  });

  test("a payment mined in time pays its own invoice, though the address has served others since", () => {
    on(network)
      .given(
        invoice(),
        after(2 * DAY),
        invoice("100", { id: "second" }),
        after(2 * DAY),
        invoice("100", { id: "third" }),
      )
      .when(announced(), confirmed("100", onTime))
      .gives({ invoices: ["paid", "expired", "open"], reviews: [] });
  });

  test.each([
    ["expired", expiry],
    ["cancelled", cancelled()],
  ])("a payment to an invoice that has %s is late", (status, closing) => {
    on(network)
      .given(invoice(), closing)
      .when(confirmed("100"))
      .gives({ invoices: [status], reviews: ["open late 100"], balances: { [books]: "100", suspense: "100" } });
  });

  test("a payment after the watch period is held with its old invoice, whatever the policy", () => {
    on(network)
      .given(settings({ late: "credit" }), invoice(), expiry, after(DAY))
      .when(confirmed("100"))
      .gives({ invoices: ["expired"], review: has({ status: "open", reason: "late", invoice_id: "inv" }) });
  });

  test("a deposit goes to its customer's account", () => {
    on(network)
      .given(depositAddress("ada"))
      .when(confirmed("25", { to: "ada" }))
      .gives({
        payment: has({ kind: "deposit", reference: "ada", amount_credited: "25" }),
        entries: [`${books} > customer:ada 25`],
        events: [`payment.confirmed.${money}`],
      });
  });

  test("a payment to an announced address that nobody registered is held with no entry", () => {
    on(network)
      .given()
      .when(announced(), confirmed("100"))
      .gives({ payments: ["held 100 unknown_address"], reviews: ["open unknown_address 100"], entries: [] });
  });
});

test("the last second before expiry is on time, and the next is late", () => {
  const expiresAt = START + 1000 + HOUR;
  given(invoice(), expiry)
    .when(confirmed("100", { at: expiresAt - 1000 }))
    .gives({ invoices: ["paid"] });
  given(invoice(), expiry)
    .when(confirmed("100", { at: expiresAt }))
    .gives({ payments: ["held 100 late"] });
});

test("an announcement before expiry does not make a late payment punctual", () => {
  given(invoice(), announced(), expiry)
    .when(confirmed("100"))
    .gives({ invoices: ["expired"], payments: ["held 100 late"] });
});

test("a payment that was seen before an invoice was made is not that invoice's", () => {
  given(registered("pool", "till"), mined("100"), invoice())
    .when(deepened())
    .gives({ invoices: ["open"], payments: ["held 100 extra"] });
});

test("policy can credit a late payment, but not to a cancelled invoice", () => {
  given(settings({ late: "credit" }), invoice(), expiry)
    .when(confirmed("100"))
    .gives({ invoices: ["paid"], reviews: [] });
  given(settings({ late: "credit" }), invoice(), cancelled())
    .when(confirmed("100"))
    .gives({ invoices: ["cancelled"], reviews: ["open late 100"] });
});

test("policy can owe a late payment back", () => {
  given(settings({ late: "refund" }), invoice(), expiry)
    .when(confirmed("100"))
    .gives({ reviews: ["refund_due late 100"], balances: { "chain:ethereum": "100", refunds_due: "100" } });
});

test("another listed asset is held as the wrong one", () => {
  given(invoice())
    .when(confirmed("100", { asset: "USDC" }))
    .gives({
      invoices: ["open"],
      entries: ["chain:ethereum > suspense 100 USDC"],
      events: ["payment.held.ethereum.usdc", "review.opened.wrong_asset"],
    });
});

test("money on another chain is held, for an invoice and for a customer", () => {
  given(invoice(), depositAddress("ada"))
    .when(confirmed([{ amount: "100" }, { amount: "5", to: "ada" }], { on: BSC }))
    .gives({
      invoices: ["open"],
      payments: ["held 100 wrong_chain", "held 5 wrong_chain"],
      balances: { "chain:bsc USDT@bsc": "105", "suspense USDT@bsc": "105" },
    });
});

test.each([ETHEREUM, TRON])(
  "on $chain an unlisted token is never booked, and is reviewed only at a live invoice",
  (network) => {
    const fake = confirmed("100", { asset: "fakeusdt" });
    const held = `payment.held.${network.chain}.unlisted`;
    on(network)
      .given(invoice())
      .when(fake)
      .gives({ invoices: ["open"], entries: [], events: [held, "review.opened.unlisted_asset"] });
    on(network)
      .given(invoice(), expiry)
      .when(fake)
      .gives({ entries: [], events: [held] });
    on(network)
      .given(depositAddress("till"))
      .when(fake)
      .gives({ entries: [], events: [held] });
  },
);
