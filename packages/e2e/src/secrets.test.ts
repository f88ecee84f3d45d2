// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration has the same syntax for variables.
import { readFile, writeFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { TOKENS } from "./rig/deployment.fixture.ts";
import { paidEvent, prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

let shop;
beforeAll(async () => {
  shop = await prepareHostedShop({
    sources: { shop: { provider: "snapex", secret: "${SIGNING_SECRET}", api_key: "${PROVIDER_KEY}" } },
    endpoints: { shop: { url: "${SHOP_URL}", secret: "${SHOP_SECRET}" } },
  });
  const written = await readFile(shop.configFile, "utf8");
  await writeFile(shop.configFile, written.replace(TOKENS.operator, "${OPERATOR_TOKEN}"));
});
afterAll(() => shop.stop());

test("a payment is credited by services that have only their own secrets, and checked with none", async () => {
  await shop.start(["ledger"], { env: { OPERATOR_TOKEN: TOKENS.operator, PROVIDER_KEY: "key" } });
  await shop.start(["ingress"], { env: { SIGNING_SECRET: shop.snapex.secret, DATABASE_URL: "" } });

  expect((await shop.snapex.send(paidEvent("order"))).status).toBe(200);
  expect(await shop.subjectsOf("order")).toContain("payment.confirmed.snapex.usd");
  for (const command of [["verify"], ["replay", "--check"], ["log", "export", `${shop.dir}/backup.log.gz`]])
    expect(await shop.run(...command)).toMatchObject({ code: 0 });
});

test.each([
  ["ingress", "sources.shop.secret: the environment variable SIGNING_SECRET is not set"],
  ["reconciler", "sources.shop.api_key: the environment variable PROVIDER_KEY is not set"],
  ["notifier", "endpoints.shop.url: the environment variable SHOP_URL is not set"],
])("%s does not start without a secret that it uses", async (name, message) => {
  expect(await shop.run("start", name)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
});
