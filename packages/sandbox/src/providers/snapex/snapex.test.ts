import { expect, test } from "vitest";
import { started } from "../../servers/scratch.fixture.ts";
import { call, startHook } from "../hook.fixture.ts";
import { startSnapex } from "./snapex.ts";

async function setUp(options = {}) {
  const hook = await startHook();
  const events = () => hook.received.map(({ body }) => JSON.parse(body));
  return { hook, events, snapex: await started(startSnapex({ hookUrl: hook.url, ...options })) };
}

test("signs the timestamp and the body with the whole secret, and can tamper afterwards", async () => {
  const { hook, events, snapex } = await setUp({ secret: "whsec_secret" });
  const event = { id: "evt_1", type: "invoice.paid", created_at: "then", data: { note: "é" } };
  await snapex.send(event, { time: new Date(1_700_000_000_999), tamper: (body) => body.replace("é", "e") });
  expect(events()).toEqual([{ ...event, data: { note: "e" } }]);
  expect(hook.received[0].headers).toMatchObject({
    "webhook-id": "evt_1",
    "webhook-timestamp": "1700000000",
    // From openssl.
    "webhook-signature": "v1=dd80f40b54afcc879dae92e0041e94074593b2f11934485aa127e1c5a0b5542a",
  });
  expect(snapex.apiKey).toMatch(/^smk_.{59}$/);
});

test("announces each status, and can hold one back for later", async () => {
  const { events, snapex } = await setUp();
  const id = (await snapex.createInvoice({ amount_usd: "10.50" })).invoice.invoice_id;
  const held = await snapex.setStatus(id, "underpaid", { received: "4", deliver: false });
  const paid = await snapex.setStatus(id, "paid");
  await snapex.payExtra(id);
  await snapex.send(held.event);
  expect(events().map(({ type, data }) => [type, data.status, data.payment?.received_amount])).toEqual([
    ["invoice.created", "open", undefined],
    ["invoice.paid", "paid", "10.50"],
    ["invoice.extra_payment", "paid", "10.50"],
    ["invoice.underpaid", "underpaid", "4"],
  ]);
  expect((await call(snapex, `GET /invoices/${id}`)).json).toEqual({ data: paid.invoice });
  expect((await call(snapex, "GET /invoices/INV-0")).json.error.code).toBe("not_found");
});

test("tries five times under one id, and no more after a 2xx", async () => {
  const { hook, events, snapex } = await setUp({ retryScale: 0.00001 });
  const attempts = ({ event }) => events().filter(({ id }) => id === event.id).length;
  const accepted = await snapex.createInvoice({ amount_usd: "1" });
  hook.status = 503;
  // A sixth attempt at the first would come while the second has its five.
  const first = await snapex.createInvoice({ amount_usd: "1" });
  await expect.poll(() => attempts(first)).toBe(5);
  const second = await snapex.createInvoice({ amount_usd: "1" });
  await expect.poll(() => attempts(second)).toBe(5);
  expect([attempts(accepted), attempts(first), first.answer.status]).toEqual([1, 5, 503]);
});

test("creates an invoice once for each Idempotency-Key and external id", async () => {
  const { events, snapex } = await setUp();
  const body = { amount_usd: "5", external_id: "order-1", environment: "test" };
  const create = (key, more) =>
    call(snapex, "POST /invoices", { body: { ...body, ...more }, headers: { "idempotency-key": key } });
  const first = await create("a");
  expect(first).toMatchObject({ status: 201, json: { data: { ...body, status: "open" } } });
  expect((await create("a")).json).toEqual(first.json);
  expect((await create("a", { external_id: "order-2" })).json.error.code).toBe("conflict");
  expect((await create("b")).json.error.code).toBe("conflict");
  const { error } = (await create("c", { amount_usd: 5, expires_in: 59 })).json;
  expect([error.code, Object.keys(error.details)]).toEqual(["validation_error", ["amount_usd", "expires_in"]]);
  expect(snapex.invoices()).toHaveLength(1);
  await expect.poll(events).toMatchObject([{ type: "invoice.created" }]);
});

test("lists newest first, by a cursor that new invoices do not shift", async () => {
  const snapex = await started(startSnapex());
  const create = async () => (await snapex.createInvoice({ amount_usd: "1" })).invoice.invoice_id;
  const list = async (query) => (await call(snapex, `GET /invoices?${query}`)).json;
  const ids = await Promise.all(Array.from({ length: 26 }, create));
  const first = await list("");
  await create();
  const second = await list(`cursor=${first.meta.next_cursor}`);
  expect([first.data.length, second.meta.next_cursor]).toEqual([25, null]);
  expect([...first.data, ...second.data].map((invoice) => invoice.invoice_id)).toEqual(ids.toReversed());

  await snapex.setStatus(ids[3], "expired");
  expect((await list("status=expired")).data).toMatchObject([{ invoice_id: ids[3], payment: null }]);
  expect((await list("environment=test")).data).toEqual([]);
  for (const query of ["limit=101", "cursor=made-up"]) expect((await list(query)).error.code).toBe("validation_error");
});
