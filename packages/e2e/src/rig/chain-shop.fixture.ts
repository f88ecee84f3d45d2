import { randomUUID } from "node:crypto";
import { startChaingateway, startEsplora, startTronNode } from "@hookledger/sandbox";
import { CONTRACTS, testAnvil } from "@hookledger/sandbox/testing";
import { parseUnits } from "viem";
import { expect } from "vitest";
import { migratedPostgres } from "./database.fixture.ts";
import { all, prepareDeployment } from "./deployment.fixture.ts";

export const DEPTH = 3;

/** One chain of each family, with the asset that most of its customers pay in. */
export const FAMILIES = {
  ethereum: { start: testAnvil, asset: "USDT", token: CONTRACTS.usdt, decimals: 6 },
  tron: { start: startTronNode, asset: "USDT", token: CONTRACTS.tronUsdt, decimals: 6 },
  bitcoin: { start: startEsplora, asset: "BTC", token: undefined, decimals: 8 },
};

/** A deployment with these chains, each with a Chaingateway source of its own name. It starts no service. */
export async function prepareChainShop(
  names,
  { node: nodeOptions = {}, chain: chainKeys = {}, source: sourceKeys = () => ({}), ...sections } = {},
) {
  const [deployment, provider, ...nodes] = await Promise.all([
    prepareDeployment({ startPostgres: migratedPostgres }),
    startChaingateway(),
    ...names.map((name) => FAMILIES[name].start(nodeOptions)),
  ]);
  const byName = (entry) => Object.fromEntries(names.map((name, index) => [name, entry(name, nodes[index])]));
  const config = {
    chains: byName((_name, node) => ({
      rpc: [node.url],
      poll_interval: "300ms",
      confirmations: DEPTH,
      scan: false,
      ...chainKeys,
    })),
    sources: byName((chain) => ({ provider: "chaingateway", chain, secret: provider.secret, ...sourceKeys(provider) })),
    ...sections,
  };
  await deployment.configure(config);
  const { client } = deployment;

  return {
    ...deployment,
    config,
    provider,
    on: byName((name, node) => customerOn(name, node, deployment, provider)),
    paymentsOf: ({ id }) => all(client.payments.list({ invoice_id: id, order: "asc" })),
    reviewsOf: ({ id }) => all(client.reviews.list({ invoice_id: id })),
    entriesOf: async (txid) =>
      (await all(client.journal.list()))
        .filter((entry) => entry.txid === txid)
        .map(({ debit, credit, amount }) => [debit, credit, amount]),
    expectInvoice: ({ id }) => expect.poll(() => client.invoices.get(id)),
    expectPayments: (txid) => expect.poll(() => all(client.payments.list({ txid, order: "asc" }))),
    stop: () => deployment.stop().then(() => Promise.all([provider.stop(), ...nodes.map((node) => node.stop())])),
  };
}

function customerOn(chain, node, { client, hookUrl }, provider) {
  const { asset, token, decimals } = FAMILIES[chain];
  const payment = (to, amount, fields = {}) => ({ to, token, amountUnits: parseUnits(amount, decimals), ...fields });

  async function notify(txid, to, { tamper = undefined, ...fields } = {}) {
    const answer = await provider.notify(
      { txid, to, contractaddress: token, ...fields },
      { chain, url: hookUrl(chain), tamper },
    );
    expect(answer.status).toBe(200);
    return answer;
  }

  return {
    node,
    asset,
    token,
    payment,
    notify,
    invoice: (fields = {}) =>
      client.invoices.create({
        reference: randomUUID(),
        chain,
        asset,
        amount: "100",
        address: node.newAddress(),
        ...fields,
      }),
    /** Pays, has the provider tell of it, and mines until it is deep enough. */
    async pay(to, amount, fields = {}) {
      const paid = payment(to, amount, fields);
      const txid = await node.pay(paid);
      await notify(txid, to, { contractaddress: paid.token, from: paid.from });
      await node.mine(DEPTH - 1);
      return txid;
    },
  };
}
