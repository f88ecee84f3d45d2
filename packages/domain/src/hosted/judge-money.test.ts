import { describe, test } from "vitest";
import { given } from "../testing/scene.fixture.ts";
import {
  after,
  DAY,
  hosted,
  hostedSource,
  MINUTE,
  money,
  refunded,
  released,
  resolved,
  START,
  settings,
} from "../testing/steps.fixture.ts";

/** News that the invoice of 100 has had this much in all. */
function total(stage, dollars, { final = stage === "paid", at = null } = {}) {
  const totals = [{ units: BigInt(dollars) * 100n, at, late: false, paymentId: null }];
  return hosted(stage, { money: money({ totals, final }) });
}

test("a part is held at its worth, grows in place, and is credited with the rest", () => {
  given(total("partially_paid", 40))
    .when(total("partially_paid", 70), total("partially_paid", 40))
    .gives({ payments: ["held 70 underpaid"], reviews: ["withdrawn underpaid 40", "open underpaid 70"] })
    .when(total("paid", 100))
    .gives({ invoices: ["paid"], credited: ["100"], balances: { "provider:shop USD": "100", "sales USD": "100" } });
});

test("once an operator has decided about a part, the next is a payment of its own", () => {
  given(total("partially_paid", 40), refunded(), total("partially_paid", 70), resolved("credit"))
    .when(total("partially_paid", 80))
    .gives({
      payments: ["held 40 underpaid", "confirmed 30", "held 10 underpaid"],
      balances: { "provider:shop USD": "80", "external USD": "40", "sales USD": "30", "suspense USD": "10" },
    });
});

test("a surplus follows policy, and more at the same stage is held", () => {
  given(settings({ overpaid: "credit" }), total("paid", 130))
    .when(total("paid", 150), total("paid", 130))
    .gives({ payments: ["confirmed 100", "confirmed 30", "held 20 extra"] });
});

test("a surplus that was held with no figure gets one", () => {
  given(hosted("paid", { extraPaymentId: "surplus" }))
    .when(total("paid", 130))
    .gives({ payments: ["confirmed 100", "held 30 overpaid"] });
});

test("a surplus that an operator has counted into the first payment is not held again", () => {
  given(hosted("partially_paid"), resolved("refund", { amount: "130" }))
    .when(total("paid", 130))
    .gives({ entries: [] });
});

test("money on an expired invoice is held, with or without a figure", () => {
  given()
    .when(hosted("expired", { money: money({ unstated: true }) }))
    .gives({ invoices: ["expired"], payments: ["held amount_unknown"] });
  given(settings({ underpaid: "credit" }))
    .when(total("expired", 100, { final: true }))
    .gives({ invoices: ["expired"], payments: ["held 100 extra"] });
});

test("a payment in another asset that grows after its review is held again", () => {
  const deposit = (extraSize) => hosted("paid", { extraPaymentId: "child", money: money({ extraSize }) });
  given(deposit(1n), deposit(2n), resolved("dismiss"))
    .when(deposit(2n), deposit(1n))
    .gives({ events: [] })
    .when(deposit(3n), deposit(3n), deposit(4n))
    .gives({ reviews: ["resolved amount_unknown", "open amount_unknown"] });
});

describe("since", () => {
  const paidAt = (time, fields) => hosted("paid", { paidAt: time, ...fields });

  test("what was paid before it is held for good, unbooked, until an operator credits it", () => {
    given(settings({ sources: [hostedSource("shop", { since: START })] }))
      .when(paidAt(START - 1), hosted("paid"))
      .gives({ invoices: ["processing"], payments: ["held 100 too_old"], reviews: ["open too_old 100"], entries: [] })
      .when(resolved("credit"))
      .gives({ invoices: ["paid"], balances: { "provider:shop USD": "100", "sales USD": "100" } });
  });

  test("it holds when the price comes later, and overrules policy", () => {
    given(settings({ overpaid: "credit" }), paidAt(START - DAY, { units: null }))
      .when(total("paid", 130, { at: START - DAY }))
      .gives({ payments: ["held 100 too_old", "held 30 too_old"], entries: [] });
  });

  test("by default it allows for the provider's clock", () => {
    given(settings({ sources: [hostedSource("shop")] }), after(DAY))
      .when(paidAt(START - 4 * MINUTE), paidAt(START - 6 * MINUTE, { providerId: "h2" }))
      .gives({ payments: ["confirmed 100", "held 100 too_old"] });
  });

  test.each([
    ["a renamed source keeps it", [hostedSource("new")], "confirmed 100"],
    ["a second account has its own", [hostedSource("shop"), hostedSource("new")], "held 100 too_old"],
    ["so has one of another store", [hostedSource("new", { storeId: "other" })], "held 100 too_old"],
  ])("%s", (_, sources, payment) => {
    given(settings({ sources: [hostedSource("shop")] }), after(DAY), settings({ sources }))
      .when(paidAt(START + MINUTE, { source: "new" }))
      .gives({ payments: [payment] });
  });
});

describe("after the upgrade", () => {
  test("a surplus that release 0.1.0 overlooked is held, whatever the policy", () => {
    given(settings({ overpaid: "credit" }), released(hosted("paid")))
      .when(total("paid", 130))
      .gives({ payments: ["confirmed 100", "held 30 overpaid"] });
  });

  test("so is a price that it could not read", () => {
    given(released(hosted("paid", { units: null })), resolved("credit", { amount: "99" }))
      .when(hosted("paid"))
      .gives({ payments: ["confirmed 99", "held 1 too_old"] });
  });

  test("an invoice that had no money yet follows policy", () => {
    given(settings({ overpaid: "credit" }), released(hosted("awaiting")))
      .when(total("paid", 130))
      .gives({ credited: ["100", "30"] });
  });
});
