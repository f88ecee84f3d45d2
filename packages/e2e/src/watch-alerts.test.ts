import { expect, onTestFinished, test } from "vitest";
import { CHAINS, prepareFrontedShop } from "./rig/fronted-shop.fixture.ts";

const BALANCE_CALL = /eth_call|triggerconstantcontract|getaccount|\/address\//;

test("a node that fails only on balances raises an alert, also where most rounds have none to read", async () => {
  const shop = await prepareFrontedShop();
  onTestFinished(shop.stop);
  await shop.startWatching({ poll_interval: "100ms" });
  const behind = async () => (await shop.client.status()).alerts.filter(({ name }) => name === "watcher_behind");
  // A deposit address is read only once in several rounds.
  await shop.client.addresses.register(
    CHAINS.map((chain) => ({ chain, address: shop.on[chain].node.newAddress(), kind: "deposit", reference: "ann" })),
  );
  await expect.poll(() => shop.sql`select distinct network from holdings`).toHaveLength(CHAINS.length);

  for (const chain of CHAINS) shop.fronts[chain].meddle = (what) => BALANCE_CALL.test(what) && { status: 503 };
  await expect.poll(async () => (await behind()).map(({ subject }) => subject).sort()).toEqual(CHAINS.toSorted());
  for (const { detail } of await behind()) expect(detail).toMatch(/^no balances have been compared for \d+ s/);

  for (const chain of CHAINS) shop.fronts[chain].meddle = null;
  await expect.poll(behind).toEqual([]);
}, 90_000);
