import { setTimeout as sleep } from "node:timers/promises";
import { CONTRACTS } from "@hookledger/sandbox/testing";
import { expect } from "vitest";
import { all } from "../../rig/deployment.fixture.ts";
import { startChainsFor, variable } from "../outside.fixture.ts";

const chain = "ethereum";

/** Release 0.1.0 pays one reference twice, and shows money that comes after the watch period with no invoice. */
export async function playReturningPayers(deployment) {
  const { client } = deployment;
  const { nodes, saveChains } = await startChainsFor(deployment);
  const node = nodes[chain];
  const config = {
    chains: { [chain]: { rpc: variable("ETHEREUM_RPC"), poll_interval: "100ms", confirmations: 1, scan: false } },
    policy: { watch_period: "0s" },
  };
  await deployment.configure(config);
  const service = await deployment.start();
  const order = (expires_in) =>
    client.invoices.create({
      reference: "twice",
      chain,
      asset: "USDT",
      amount: "1",
      address: node.newAddress(),
      expires_in,
    });
  const pay = ({ address }) => node.pay({ to: address, token: CONTRACTS.usdt, amountUnits: 1_000_000n });
  async function expectRead(txid, expected) {
    await client.transactions.lookAt({ chain, txid });
    await expect.poll(() => all(client.payments.list({ txid }))).toMatchObject([expected]);
  }

  const first = await order(10);
  const unnoticed = await pay(first);
  await expect.poll(() => client.invoices.get(first.id)).toMatchObject({ status: "expired" });
  const second = await order(60);
  await expectRead(await pay(second), { status: "confirmed", invoice_id: second.id });
  await expectRead(unnoticed, { status: "confirmed", invoice_id: first.id });
  await sleep(2000);
  await expectRead(await pay(first), { status: "held", reason: "extra", invoice_id: null });
  await deployment.settled();
  return { service, config, chains: await saveChains() };
}
