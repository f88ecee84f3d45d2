import { expect, test } from "vitest";
import { idUnderName } from "../books/ids.ts";
import { given, has } from "../testing/scene.fixture.ts";
import { hosted, hostedSource, money, released, settings } from "../testing/steps.fixture.ts";
import { rowsOf } from "../testing/store.fixture.ts";

const PAID = { "provider:shop USD": "100", "sales USD": "100" };
const named = (...names) => settings({ sources: names.map((name) => hostedSource(name)) });
const inStore = (storeId) => ({ object: { storeId }, money: money({ storeId }) });

test("one account under two names has one invoice, in the account of the name that first told of it", () => {
  given(hosted("created"))
    .when(hosted("paid", { source: "new" }), hosted("paid"))
    .gives({ invoices: ["paid"], balances: PAID });
});

test.each([[{ provider: "other" }], [inStore("other")]])("the same id with %j is another invoice", (fields) => {
  const { store } = given(hosted("paid"), hosted("paid", fields));
  expect(rowsOf(store, "invoices")).toHaveLength(2);
});

test("an invoice of release 0.1.0 is found after a rename, and keeps its id", () => {
  const id = idUnderName({ source: "shop", environment: "live", providerId: "h1" });
  given(named("shop"), released(hosted("awaiting", inStore("a"))), named("new"))
    .when(hosted("paid", { source: "new", ...inStore("a") }))
    .gives({ invoices: ["paid"], invoice: has({ id }), balances: PAID })
    .when(hosted("created", { source: "new", ...inStore("b") }))
    .gives({ invoices: ["paid", "open"] });
});

test("where that release made one under each of two names, there is no further credit", () => {
  given(named("new", "shop"), released(hosted("awaiting", { source: "new" })), released(hosted("paid")))
    .when(hosted("paid", { source: "new" }))
    .gives({ invoices: ["open", "paid"], balances: PAID });
});

test("news from an ingress that is not upgraded yet finds the invoice too", () => {
  given(hosted("paid", inStore("a")))
    .when(released(hosted("paid", inStore("a"))))
    .gives({ invoices: ["paid"], balances: PAID });
});
