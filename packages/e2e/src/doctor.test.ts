import { startBtcpay, startChaingateway, startNowpayments, startSnapex } from "@hookledger/sandbox";
import { freePort, testAnvil, testNats } from "@hookledger/sandbox/testing";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { run } from "./rig/command.fixture.ts";
import { prepareDeployment } from "./rig/deployment.fixture.ts";

let shop;
let anvil;
let standIns;
beforeAll(async () => {
  [shop, anvil] = await Promise.all([prepareDeployment(), testAnvil()]);
  const starters = {
    chaingateway: startChaingateway,
    snapex: startSnapex,
    btcpay: startBtcpay,
    nowpayments: startNowpayments,
  };
  standIns = {};
  for (const [name, start] of Object.entries(starters)) standIns[name] = await start({ hookUrl: shop.hookUrl(name) });
});
afterAll(() => Promise.all([shop, anvil, ...Object.values(standIns)].map((each) => each.stop())));

function configure(changes = {}) {
  const own = {
    chaingateway: { chain: "ethereum" },
    btcpay: { environment: "test", store_id: standIns.btcpay.storeId },
    nowpayments: { environment: "test" },
  };
  const sources = Object.entries(standIns).map(([provider, { secret, apiKey, url }]) => [
    provider,
    { provider, secret, api_key: apiKey, api_url: url, ...own[provider], ...changes },
  ]);
  const alchemy = { provider: "alchemy", chain: "ethereum", secret: "signing-key" };
  return shop.configure({
    chains: { ethereum: { rpc: anvil.url } },
    sources: { ...Object.fromEntries(sources), alchemy },
  });
}

const doctor = (args, env = {}) => run(["doctor", ...args, "-c", shop.configFile], { env: { ...shop.env, ...env } });
const faultsOf = ({ stdout }) => [...stdout.matchAll(/^fault +(.*)\n +→ ./gm)].map(([, line]) => line);

test("a sound deployment passes, and is left untouched", async () => {
  await configure();
  const result = await doctor([]);
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining("0 faults") });
  expect(result.stdout.match(/accepts its api_key/g)).toHaveLength(4);
  expect(await shop.admin.streams.names().next()).toEqual([]);
  expect(await shop.sql`select from pg_namespace where nspname = 'hookledger'`).toHaveLength(0);
});

test("each provider's wrong key is named, and not printed", async () => {
  await configure({ api_key: "a-wrong-key" });
  const result = await doctor(["sources"]);
  expect(result.code).toBe(1);
  expect(faultsOf(result)).toEqual(
    Object.keys(standIns).map((name) => expect.stringMatching(`sources.${name}: .* 40[13]`)),
  );
  expect(result.stdout + result.stderr).not.toContain("a-wrong-key");
});

test("an api_url that is not the provider's does not pass", async () => {
  await configure({ api_url: anvil.url });
  expect(faultsOf(await doctor(["sources"]))).toHaveLength(4);
});

test("a wrong network, wrong decimals and a dead node are named, without the node's key", async () => {
  const dead = `http://127.0.0.1:${await freePort()}/node-key`;
  await shop.configure({
    chains: { bsc: { rpc: anvil.url }, ethereum: { rpc: [anvil.url, dead], assets: { USDT: { decimals: 18 } } } },
  });
  const result = await doctor(["chains"]);
  expect(faultsOf(result)).toEqual([
    expect.stringContaining("is on eip155:1, not eip155:56"),
    "chains.ethereum.assets.USDT.decimals: is 18, but the token has 6",
    expect.stringContaining("could not be reached"),
  ]);
  expect(result.stdout).not.toContain("node-key");
});

test("streams that would lose records are faults", async () => {
  await shop.configure({});
  await shop.admin.streams.add({ name: "LOG", subjects: ["log.>"], storage: "memory", max_age: 3600e9, max_msgs: 10 });
  onTestFinished(() => shop.admin.streams.delete("LOG"));
  expect(faultsOf(await doctor(["nats"]))).toEqual(
    ["in memory", "by age", "its oldest"].map((text) => expect.stringMatching(`stream LOG: .*${text}`)),
  );
});

test("a wrong password on NATS is a fault, and is not printed", async () => {
  const nats = await testNats({ config: "authorization { user: a, password: right }" });
  onTestFinished(() => nats.stop());
  await shop.configure({});
  const { code, stdout } = await doctor(["nats"], { NATS_URL: nats.url.replace("//", "//a:mistyped@") });
  expect([code, stdout]).toEqual([1, expect.stringContaining("check NATS_URL")]);
  expect(stdout).not.toContain("mistyped");
});

test("a user of Postgres that lacks privileges or durability is told what to run", async () => {
  await shop.configure({});
  await shop.sql`create role weak login password 'weak-password'`;
  await shop.sql`alter role weak set synchronous_commit = off`;
  const url = Object.assign(new URL(shop.database.url), { username: "weak", password: "weak-password" });
  const result = await doctor(["postgres"], { DATABASE_URL: url.href });
  expect(faultsOf(result)).toEqual(
    ["may not make", "synchronous_commit is off"].map((text) => expect.stringContaining(text)),
  );

  await shop.sql.unsafe(/GRANT .*/.exec(result.stdout)[0]);
  await shop.sql`alter role weak reset all`;
  expect(await doctor(["postgres"], { DATABASE_URL: url.href })).toMatchObject({ code: 0 });
});

test("the streams and tables that the ledger makes pass", async () => {
  await shop.configure({});
  await shop.start(["ledger"]);
  const { code, stdout } = await doctor([]);
  expect([code, stdout.match(/drops nothing/g)?.length]).toEqual([0, 2]);
});
