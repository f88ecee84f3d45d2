import { expect, test } from "vitest";
import { given, has } from "../testing/scene.fixture.ts";
import { hosted, keyed, refunded, resolved } from "../testing/steps.fixture.ts";

function ordersOf(items) {
  if (items.length <= 1) return [items];
  return items.flatMap((first, index) => ordersOf(items.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

const PAID = { "provider:shop USD": "100", "sales USD": "100" };

test("news in any order, with repeats, pays once", () => {
  for (const stages of ordersOf(["created", "awaiting", "underpaid", "expired", "paid"])) {
    const { store } = given()
      .when([...stages, ...stages].map((stage) => hosted(stage)))
      .gives({ outcome: "ignored", invoices: ["paid"], credited: ["100"], balances: PAID });
    const subjects = store.events.map(({ subject }) => subject);
    expect(subjects.slice(subjects.indexOf("payment.confirmed.snapex.usd"))).toEqual([
      "payment.confirmed.snapex.usd",
      "invoice.paid.snapex",
    ]);
  }
});

test("an invoice that was never seen is paid all the same", () => {
  given()
    .when(hosted("paid"))
    .gives({ invoice: has({ reference: "order", status: "paid" }), entries: ["provider:shop > sales 100 USD"] });
});

test("the same state by webhook and by the reconciler is one change", () => {
  given(keyed("webhook", hosted("paid")))
    .when(keyed("poll", hosted("paid")))
    .gives({ outcome: "ignored", events: [], balances: PAID });
});

test("test money has its own subjects and accounts, and pays no live invoice of the same id", () => {
  given(hosted("created"))
    .when(hosted("paid", { environment: "test" }))
    .gives({
      invoices: ["open", "paid"],
      events: ["test.payment.confirmed.snapex.usd", "test.invoice.paid.snapex"],
      balances: { "test:provider:shop USD": "100", "test:sales USD": "100" },
    });
});

test("a partial payment is held, since nothing states its worth", () => {
  given()
    .when(hosted("partially_paid"), hosted("partially_paid"))
    .gives({
      entries: [],
      events: ["payment.held.snapex.usd", "review.opened.amount_unknown", "invoice.partially_paid.snapex"],
    })
    .when(hosted("paid"))
    .gives({ payments: ["confirmed 100"], reviews: ["withdrawn amount_unknown"], balances: PAID });
});

test("once an operator has credited a part, paid credits only the rest", () => {
  given(hosted("partially_paid"), resolved("credit", { amount: "40" }))
    .when(hosted("paid"), hosted("paid"))
    .gives({ invoices: ["paid"], credited: ["40", "60"], balances: PAID });
});

test("paid with no price is held until the price is known", () => {
  given()
    .when(hosted("paid", { units: null }))
    .gives({ invoices: ["processing"], payments: ["held amount_unknown"] })
    .when(hosted("created"))
    .gives({ invoices: ["paid"], balances: PAID });
});

test("each extra payment is held once, and the invoice is paid once", () => {
  given()
    .when(["e1", "e2", "e1"].map((extraPaymentId) => hosted("paid", { extraPaymentId })))
    .gives({
      invoices: ["paid"],
      payments: ["confirmed 100", "held amount_unknown", "held amount_unknown"],
      balances: PAID,
    });
});

test("paid after a part was refunded leaves the invoice short, and the rest is reviewed", () => {
  given(hosted("partially_paid"), refunded({ amount: "40" }))
    .when(hosted("paid"), hosted("paid"))
    .gives({
      invoices: ["partially_paid"],
      credited: ["0", "60"],
      reviews: ["resolved amount_unknown 40", "open underpaid 60"],
    })
    .when(refunded())
    .gives({ invoices: ["partially_paid"], balances: { "provider:shop USD": "100", "external USD": "100" } });
});

test.each([
  ["its whole price", [hosted("partially_paid"), refunded({ amount: "100" }), hosted("paid")]],
  ["a payment with no price", [hosted("paid", { units: null }), refunded({ amount: "100" })]],
])("an invoice is not left processing once %s was refunded", (_, steps) => {
  given()
    .when(...steps)
    .gives({ invoices: ["partially_paid"], credited: ["0"] });
});

test("money that is held before its currency is known can be credited only in that currency", () => {
  const unpriced = hosted("partially_paid", { asset: "XXX", decimals: 8, units: null });
  given(unpriced)
    .when(resolved("credit", { amount: "100" }))
    .gives({ outcome: "refused", entries: [] });
  given(unpriced, hosted("created"))
    .when(resolved("credit", { amount: "100" }))
    .gives({ invoices: ["paid"], balances: PAID });
});
