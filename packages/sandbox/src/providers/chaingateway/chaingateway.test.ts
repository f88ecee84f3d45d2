import { expect, test } from "vitest";
import { started } from "../../servers/scratch.fixture.ts";
import { call, startHook } from "../hook.fixture.ts";
import { startChaingateway } from "./chaingateway.ts";

const FAILED = "GET /ethereum/webhooks/notifications/failed";
const transfer = { txid: "0xabc", to: "0xAbCd", amount: "1.000000000000000001" };

async function setUp(options = {}) {
  const hook = await startHook();
  return { hook, gateway: await started(startChaingateway({ hookUrl: hook.url, secret: "secret", ...options })) };
}

test("posts a flat body with an exact numeric amount, and signs only the txid", async () => {
  const { hook, gateway } = await setUp();
  const { notification, status } = await gateway.notify(transfer);
  await gateway.notify(notification);
  await gateway.notify(notification, { tamper: { txid: "0xdef" } });
  const [first, repeated, tampered] = hook.received;
  expect(status).toBe(200);
  expect(first.body).toContain('"amount":1.000000000000000001}');
  expect(JSON.parse(first.body)).toMatchObject({ to: "0xabcd", type: "ETH", blocknumber: "1", contractaddress: null });
  expect(JSON.parse(first.body).datetime).toMatch(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/);
  expect(repeated.body).toBe(first.body);
  expect(JSON.parse(tampered.body).txid).toBe("0xdef");
  // From openssl.
  const signature = "ZNauWG/7sOy8H/0b+mCqeFlPZwnyk0nc0XLHYI0vXf0=";
  expect(hook.received.map(({ headers }) => headers["x-signature"])).toEqual([signature, signature, signature]);
});

test("a failed row leaves the list during its retry, and comes back if that fails", async () => {
  const { hook, gateway } = await setUp();
  hook.status = 500;
  const { id } = (await gateway.notify(transfer)).notification;
  const failed = async () => (await call(gateway, FAILED)).json.data;
  const retry = () => call(gateway, `POST /ethereum/webhooks/notifications/${id}/retry`);
  expect(await failed()).toMatchObject([{ id, attempts: 1, response: "noted", blockchain: "ethereum" }]);
  expect((await failed())[0]).not.toHaveProperty("datetime");

  let answer = null;
  hook.status = new Promise((resolve) => {
    answer = resolve;
  });
  await retry();
  expect(await failed()).toEqual([]);
  answer(302);
  await expect.poll(failed).toMatchObject([{ id, attempts: 2 }]);

  hook.status = 204;
  await retry();
  await expect.poll(gateway.notifications).toMatchObject([{ id, success: true, attempts: 3 }]);
  expect(await failed()).toEqual([]);
  expect((await call(gateway, "GET /ethereum/webhooks/notifications")).json.total).toBe(1);
  expect(hook.received.map(({ body }) => JSON.parse(body).id)).toEqual([id, id, id]);
});

test("pages by fifteen for each chain and network, with page URLs that lead nowhere", async () => {
  const { hook, gateway } = await setUp();
  const ids = Array.from({ length: 16 }, () => gateway.miss(transfer).id);
  const onTestnet = gateway.miss(transfer, { network: "testnet" });
  gateway.miss(transfer, { chain: "tron" });

  const [first, second] = [(await call(gateway, FAILED)).json, (await call(gateway, `${FAILED}?page=2`)).json];
  expect(first).toMatchObject({ ok: true, current_page: 1, last_page: 2, per_page: 15, total: 16, from: 1, to: 15 });
  expect(second).toMatchObject({ from: 16, to: 16, next_page_url: null });
  expect([...first.data, ...second.data].map((row) => row.id)).toEqual(ids);
  expect((await call({ ...gateway, url: first.next_page_url }, "GET ")).status).toBe(404);

  const testnet = await call(gateway, FAILED, { headers: { "x-network": "testnet" } });
  expect(testnet.json.data).toMatchObject([{ id: onTestnet.id }]);
  expect(testnet.raw).toContain('"amount":1.000000000000000001,');
  expect((await call(gateway, `POST /ethereum/webhooks/notifications/${onTestnet.id}/retry`)).status).toBe(404);
  expect((await call(gateway, "GET /solana/webhooks")).status).toBe(404);
  expect(hook.received).toEqual([]);
});

test("keeps webhooks up to the cap, and notifies those that match", async () => {
  const { hook, gateway } = await setUp({ maxWebhooks: 2 });
  const create = (body) => call(gateway, "POST /tron/webhooks", { body: { url: hook.url, ...body } });
  expect(await create({})).toMatchObject({ status: 422, json: { ok: false, errors: { to: [expect.any(String)] } } });
  const created = await create({ to: "TShop", type: "TRX", reference: "ours" });
  const id = created.json.data.webhook;
  expect([created.status, (await create({ to: "TOther" })).status, (await create({ to: "TThird" })).status]).toEqual([
    201, 201, 403,
  ]);

  const notify = (more) => gateway.notifySubscribers({ txid: "abc", to: "TShop", ...more }, { chain: "tron" });
  expect(await notify()).toMatchObject([{ ok: true, notification: { webhook_id: id, type: "Tron", amount: null } }]);
  expect(await notify({ contractaddress: "TToken" })).toEqual([]);

  const changed = await call(gateway, `PUT /tron/webhooks/${id}`, { body: { to: "TMoved" } });
  expect(changed.json.data).toMatchObject({ id, to: "TMoved", reference: "ours", is_active: true });
  expect((await call(gateway, `DELETE /tron/webhooks/${id}`)).json).toMatchObject({ status: 200, data: [] });
  expect((await call(gateway, `DELETE /tron/webhooks/${id}`)).status).toBe(404);
  expect((await call(gateway, "GET /tron/webhooks")).json.data.ipns).toEqual(gateway.webhooks());
  expect(gateway.webhooks()).toMatchObject([{ to: "TOther" }]);
});
