import { freePort } from "@hookledger/sandbox/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { run } from "./rig/command.fixture.ts";
import { paidEvent, prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

let shop;
beforeAll(async () => {
  shop = await prepareHostedShop({ nats: { synced: true } });
});
afterAll(() => shop.stop());

const startWith = (env, ...services) =>
  run(["start", ...services, "--config", shop.configFile], { env: { ...shop.env, ...env } });

test("each service runs as its own process, and on a synced NATS ingress needs no Postgres or ledger", async () => {
  // As the operator, since its own user may not make the streams.
  const ingress = await shop.start(["ingress"], { env: { ...shop.env, DATABASE_URL: "" } });
  expect((await shop.snapex.send(paidEvent("early"))).status).toBe(200);
  const others = await Promise.all([
    shop.start(["confirmation"], { env: { DATABASE_URL: "" } }),
    shop.start(["reconciler"], { env: { DATABASE_URL: "" } }),
    shop.start(["ledger"]),
  ]);

  expect(await shop.subjectsOf("early")).toContain("payment.confirmed.snapex.usd");
  await expect
    .poll(async () => (await shop.client.status()).services.map(({ name }) => name).sort())
    .toEqual(["confirmation", "ingress", "ledger", "reconciler"]);
  expect(await startWith({}, "ingress")).toMatchObject({ code: 1, stderr: expect.stringMatching(/port \d+ is taken/) });
  for (const service of [ingress, ...others]) expect((await service.stop()).code).toBe(0);
});

test("all in one process, the services share its log and metrics, and a taken port is still named", async () => {
  const all = await shop.start();
  await shop.snapex.send(paidEvent("together"));
  await expect
    .poll(() =>
      all
        .logs()
        .filter(({ delivery }) => delivery)
        .map(({ service }) => service)
        .sort(),
    )
    .toEqual(["ingress", "ledger"]);
  const { body } = await shop.call("GET", "/metrics");
  expect(body).toContain('hookledger_deliveries_total{source="shop",outcome="accepted"} 1');
  expect(body.match(/^hookledger_service_up.* 1$/gm)).toHaveLength(5);

  const at = { ingress: Number(new URL(shop.urls.ingress).port), api: await freePort() };
  const file = await shop.configure(shop.config, { file: `${shop.dir}/taken.yaml`, at });
  expect(await run(["start", "--config", file], { env: shop.env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^hookledger: port \d+ is taken.*\n$/),
  });
  expect((await all.stop()).code).toBe(0);
});

test.each([
  ["no NATS_URL", () => ({ NATS_URL: "" }), /set NATS_URL/],
  ["no DATABASE_URL", () => ({ DATABASE_URL: "" }), /set DATABASE_URL/],
  ["a broken DATABASE_URL", () => ({ DATABASE_URL: "postgres://me:hunter2/x@127.0.0.1:1/db" }), /DATABASE_URL/],
  [
    "a wrong password",
    () => ({ DATABASE_URL: shop.database.url.replace(/:\w+@/, ":hunter2@") }),
    /password authentication failed/,
  ],
])("%s stops the start with one line that holds no password", async (_name, env, message) => {
  const { code, stdout, stderr } = await startWith(env());
  expect([code, stderr.trim().split("\n")]).toEqual([1, [expect.stringMatching(message)]]);
  expect(stdout + stderr).not.toContain("hunter2");
});

test("an unknown service or a missing file is named", async () => {
  expect(await startWith({}, "ledgr")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("ledger, confirmation"),
  });
  expect(await run(["start", "--config", "nowhere.yaml"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("nowhere.yaml"),
  });
});
