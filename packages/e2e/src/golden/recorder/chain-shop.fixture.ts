import { setTimeout as sleep } from "node:timers/promises";
import { CONTRACTS, testAnvil } from "@hookledger/sandbox/testing";
import { parseUnits } from "viem";
import { expect, onTestFinished } from "vitest";
import { all, TOKENS } from "../../rig/deployment.fixture.ts";
import { startNodeWithoutTraces } from "../../rig/traceless-node.fixture.ts";
import { startChainsFor, variable } from "../outside.fixture.ts";

const DEPTH = 2;
const BSC_USDT = "0x55d398326f99059fF775485246999027B3197955";
const ASSETS = {
  ethereum: { asset: "USDT", token: CONTRACTS.usdt, decimals: 6 },
  bitcoin: { asset: "BTC", token: undefined, decimals: 8 },
  tron: { asset: "USDT", token: CONTRACTS.nileUsdt, decimals: 6 },
};

/** Short, so that the tests meet expired invoices from the first day on, as they will years later. */
const EXPIRES_IN_SECONDS = 90;

/** A shop that is paid on Ethereum and Bitcoin, and in test money on Tron. Its settings change as it goes. */
export async function playChainShop(deployment) {
  const outside = await startChainsFor(deployment);
  const shop = shopOf(deployment, outside);

  await playWrongChain(shop);
  await playHolds(shop);
  await playFailures(shop);
  await playTransfers(shop);
  await playReorgs(shop);
  await playPolicy(shop, "refund");
  await playPolicy(shop, "credit");
  await playPoolAndTraces(shop);
  return { ...(await leaveWorkInFlight(shop)), chains: await outside.saveChains() };
}

export function shopOf(deployment, { nodes, provider, endpoint }) {
  const { client } = deployment;
  const eachChain = (entry) => Object.fromEntries(Object.keys(nodes).map((name) => [name, entry(name)]));
  let running = [];

  /** Starts the services anew with these settings. Only the last start is in two processes. */
  async function restart({ policy = {}, chain = {}, chains = {}, ...sections } = {}, groups = [[]]) {
    await Promise.all(running.map((service) => service.stop()));
    const keys = { poll_interval: "100ms", confirmations: DEPTH, scan: false, ...chain };
    const config = {
      chains: {
        bsc: {},
        ...eachChain((name) => ({
          rpc: variable(`${name.toUpperCase()}_RPC`),
          ...(name === "tron" && { network: "testnet" }),
          ...keys,
        })),
      },
      sources: eachChain((chain) => ({ provider: "chaingateway", chain, secret: variable("CHAINGATEWAY_SECRET") })),
      policy,
      ...sections,
    };
    for (const [name, own] of Object.entries(chains)) config.chains[name] = { ...keys, ...own };
    await deployment.configure(config);
    running = [];
    for (const services of groups) running.push(await deployment.start(services));
    return { config, running };
  }

  function customerOn(chain) {
    const node = nodes[chain];
    const { asset, token, decimals } = ASSETS[chain];
    const payment = (to, amount, fields = {}) => ({ to, token, amountUnits: parseUnits(amount, decimals), ...fields });
    async function notify(txid, to, fields = {}) {
      const transfer = { txid, to, contractaddress: token, ...fields };
      expect((await provider.notify(transfer, { chain, url: deployment.hookUrl(chain) })).status).toBe(200);
      return txid;
    }
    /** Pays in a new block, and has the provider tell of it. */
    async function send(to, amount, fields = {}, inclusion = {}) {
      const paid = payment(to, amount, fields);
      return notify(await node.pay(paid, inclusion), to, { contractaddress: paid.token, from: paid.from });
    }
    const order = (reference, fields = {}) => ({
      reference,
      chain,
      asset,
      amount: "100",
      address: node.newAddress(),
      expires_in: EXPIRES_IN_SECONDS,
      ...fields,
    });
    return {
      node,
      payment,
      notify,
      send,
      order,
      invoice: (reference, fields) => client.invoices.create(order(reference, fields)),
      async register(kind, fields = {}) {
        const [{ address }] = await client.addresses.register([{ chain, kind, address: node.newAddress(), ...fields }]);
        return address;
      },
      /** Pays, mines to the required depth, and waits until the payment is as expected. */
      async pay(to, amount, expected, fields = {}) {
        const txid = await send(to, amount, fields);
        await node.mine(DEPTH - 1);
        await until("payments", txid, expected);
        return txid;
      },
    };
  }

  const until = (list, txid, expected) =>
    expect.poll(() => all(client[list].list({ txid }))).toContainEqual(expect.objectContaining(expected));
  const reviewOf = async (txid) => (await all(client.reviews.list())).find((review) => review.txid === txid);

  return {
    ...deployment,
    ...eachChain(customerOn),
    endpoint,
    restart,
    until,
    reviewOf,
    untilInvoice: ({ id }, status) => expect.poll(() => client.invoices.get(id)).toMatchObject({ status }),
    resolve: async (txid, action, fields = {}) =>
      client.reviews.resolve((await reviewOf(txid)).id, { action, note: "Agreed by mail.", ...fields }),
  };
}

const CONFIRMED = { status: "confirmed" };
const held = (reason) => ({ status: "held", reason });
const failed = (reason) => ({ status: "failed", reason });

async function playWrongChain({ ethereum, client, restart, until, resolve }) {
  const bsc = await testAnvil({ chainId: 56 });
  onTestFinished(() => bsc.stop());
  await bsc.placeToken({ address: BSC_USDT, decimals: 18 });
  const chains = { bsc: { rpc: bsc.url, confirmations: 1, assets: { USDC: false } } };
  await restart({ chain: { not_found_after: "2s" }, chains });

  const invoice = await ethereum.invoice("wrong-chain");
  const txid = await bsc.pay({ to: invoice.address, token: BSC_USDT, amountUnits: 100n * 10n ** 18n });
  await client.transactions.lookAt({ chain: "bsc", txid });
  await until("payments", txid, held("wrong_chain"));
  await resolve(txid, "credit");
}

async function playHolds({ ethereum, tron, client, call, resolve, untilInvoice }) {
  const { invoice, pay, register, node } = ethereum;
  const short = await invoice("closed-short", { expires_in: 4 });
  await pay(short.address, "60", CONFIRMED);
  const late = await invoice("late", { expires_in: 1 });

  const toppedUp = await invoice("topped-up", { metadata: { cart: 7, note: "naïve ✓" } });
  await pay(toppedUp.address, "60", CONFIRMED);
  await pay(toppedUp.address, "40", CONFIRMED);
  const meant = await invoice("meant-for-this");
  await resolve(await pay(toppedUp.address, "100", held("extra")), "credit", { invoice_id: meant.id });
  expect((await call("POST", "/v1/invoices", { body: ethereum.order("topped-up") })).status).toBe(409);

  const surplus = await pay((await invoice("overpaid")).address, "130", CONFIRMED);
  await resolve(surplus, "refund");
  await resolve(surplus, "refund", { refund_txid: "sent-by-hand" });

  const other = await invoice("wrong-asset");
  const unlisted = { token: await node.placeToken({ decimals: 6 }) };
  await resolve(await pay(other.address, "100", held("unlisted_asset"), unlisted), "dismiss");
  const usdc = await pay(other.address, "101", held("wrong_asset"), { token: CONTRACTS.usdc });
  await resolve(usdc, "credit", { amount: "100" });

  await pay(await register("deposit", { reference: "ann" }), "7.5", CONFIRMED);
  const spent = { debit: "customer:ann", credit: "sales", chain: "ethereum", asset: "USDT", amount: "5" };
  await client.adjustments.book({ ...spent, note: "Order 18", reference: "order-18" });
  const since = new Date(Date.now() + 60_000).toISOString();
  await pay(await register("deposit", { reference: "bo", since }), "9", held("too_old"));
  const unknown = node.newAddress();
  const stray = await pay(unknown, "3", held("unknown_address"));
  await register("deposit", { address: unknown, reference: "cy" });
  await resolve(stray, "credit");

  const cancelled = await invoice("cancelled");
  await client.invoices.cancel(cancelled.id);
  await untilInvoice(short, "partially_paid");
  await untilInvoice(late, "expired");
  await resolve(await pay(late.address, "100", held("late")), "credit");
  await resolve(await pay(cancelled.address, "100", held("late")), "refund", { refund_txid: "sent-at-once" });

  await tron.pay((await tron.invoice("test-money")).address, "100", CONFIRMED);
}

async function playFailures({ ethereum, bitcoin, until, untilInvoice }) {
  const { node, notify, payment } = ethereum;
  const { address } = await ethereum.invoice("never-paid");
  for (const [how, reason] of [
    ["payAndRevert", "reverted"],
    ["payWithoutLog", "not_as_announced"],
  ]) {
    const txid = await notify(await node[how](payment(address, "100")), address);
    await node.mine(DEPTH - 1);
    await until("payments", txid, failed(reason));
  }
  await ethereum.pay(address, "0.001", failed("dust"));
  const unseen = await notify(`0x${"ab".repeat(32)}`, address);
  await sleep(3000);
  await node.mine(1);
  await until("payments", unseen, failed("not_found"));

  const bumped = await bitcoin.invoice("fee-bumped", { amount: "0.5" });
  const first = await bitcoin.send(bumped.address, "0.5", {}, { pending: true });
  await until("payments", first, { status: "confirming" });
  await bitcoin.node.replace(first, {}, { pending: true });
  await until("payments", first, failed("replaced"));
  await bitcoin.node.mine(DEPTH);
  await untilInvoice(bumped, "paid");
}

async function playTransfers({ ethereum, until }) {
  const { node, send, register } = ethereum;
  const [treasury, deposit] = [await register("treasury"), await register("deposit", { reference: "dee" })];
  const txids = [
    await send(treasury, "500"),
    await send(deposit, "1", { from: treasury, token: undefined }),
    await send(node.newAddress(), "50", { from: treasury }),
    await ethereum.notify(await node.sendCollectible({ to: deposit, tokenId: 7n }), deposit),
  ];
  await node.mine(DEPTH - 1);
  for (const txid of txids) await until("transfers", txid, CONFIRMED);

  for (const [blocks, before, after] of [
    [1, "confirming", "failed"],
    [DEPTH, "confirmed", "reversed"],
  ]) {
    const txid = await send(treasury, "20");
    if (blocks > 1) await node.mine(blocks - 1);
    await until("transfers", txid, { status: before });
    await node.reorg(blocks, { drop: true });
    await node.mine(1);
    await until("transfers", txid, { status: after });
  }
}

async function playReorgs({ ethereum, bitcoin, until, resolve, untilInvoice }) {
  const moved = await ethereum.invoice("moved-by-reorg");
  await until("payments", await ethereum.send(moved.address, "100"), { status: "confirming" });
  await ethereum.node.reorg(1);
  await ethereum.node.mine(DEPTH);
  await untilInvoice(moved, "paid");

  async function reverse({ node }, txid) {
    await node.reorg(DEPTH, { drop: true });
    await node.mine(1);
    await until("payments", txid, { status: "reversed", reason: "reorg" });
  }
  const again = await bitcoin.invoice("mined-again", { amount: "0.25" });
  const returning = await bitcoin.pay(again.address, "0.25", CONFIRMED);
  await reverse(bitcoin, returning);
  await bitcoin.node.resend(returning);
  await bitcoin.node.mine(DEPTH - 1);
  await untilInvoice(again, "paid");

  const lost = await ethereum.pay((await ethereum.invoice("reversed")).address, "120", CONFIRMED);
  await resolve(lost, "refund");
  await reverse(ethereum, lost);
}

async function playPolicy({ ethereum, restart, untilInvoice }, choice) {
  await restart({ policy: { tolerance_bps: 50, underpaid: choice, overpaid: choice, late: choice } });
  const { invoice, pay } = ethereum;
  const short = await invoice(`${choice}-underpaid`, { expires_in: 4 });
  await pay(short.address, "60", CONFIRMED);
  const late = await invoice(`${choice}-late`, { expires_in: 1 });
  await pay((await invoice(`${choice}-overpaid`)).address, "130", CONFIRMED);
  await untilInvoice(late, "expired");
  await pay(late.address, "99.5", choice === "credit" ? CONFIRMED : held("late"));
  await untilInvoice(short, "partially_paid");
}

async function playPoolAndTraces({ ethereum, client, restart, until, resolve, untilInvoice }) {
  const { invoice, node } = ethereum;
  const chains = { ethereum: { rpc: await startNodeWithoutTraces(node.url) } };
  await restart({ policy: { watch_period: "1s", tolerance_bps: 50 }, chains });

  const pooled = await ethereum.register("pool");
  for (const [reference, amount] of [
    ["pool-first", "100"],
    ["pool-second", "99.5"],
  ]) {
    const made = await invoice(reference, { address: undefined });
    expect(made.address).toBe(pooled);
    await sleep(1000);
    await ethereum.pay(pooled, amount, { ...CONFIRMED, reference });
    await sleep(2000);
  }

  // A contract sends coin, which this node can't show. An operator credits the second for more than it was.
  const hidden = [];
  for (const reference of ["traced-later", "restated"]) {
    const { address } = await invoice(reference, { asset: "ETH", amount: "1" });
    const txid = await node.payFromExchange([{ to: address, amountUnits: 10n ** 18n }]);
    await ethereum.notify(txid, address, { contractaddress: null });
    await node.mine(DEPTH - 1);
    await until("payments", txid, held("unverifiable"));
    hidden.push(txid);
  }
  const untraced = await invoice("never-sent", { asset: "ETH", amount: "1" });
  const elsewhere = await node.payFromExchange([{ to: node.newAddress(), amountUnits: 10n ** 18n }]);
  await ethereum.notify(elsewhere, untraced.address, { contractaddress: null });
  await node.mine(DEPTH - 1);
  await until("payments", elsewhere, held("unverifiable"));
  await resolve(hidden[1], "credit", { amount: "2" });
  await resolve(elsewhere, "credit", { amount: "1" });

  await restart();
  for (const txid of [...hidden, elsewhere]) await client.transactions.lookAt({ chain: "ethereum", txid });
  for (const txid of hidden) await until("payments", txid, { ...CONFIRMED, amount: "1" });
  await until("payments", elsewhere, { status: "reversed", reason: "restated" });
  await untilInvoice(untraced, "open");
}

async function leaveWorkInFlight(shop) {
  const { ethereum, bitcoin, tron, endpoint, client, call, until } = shop;
  const endpoints = {
    shop: {
      url: variable("ENDPOINT_URL"),
      secret: variable("ENDPOINT_SECRET"),
      types: ["invoice.paid"],
      retries: ["1h"],
    },
  };
  const { config, running } = await shop.restart({ chain: { scan: true }, endpoints }, [
    ["ledger", "ingress", "confirmation", "reconciler"],
    ["notifier"],
  ]);
  const [service, notifier] = running;

  // The endpoint takes one webhook and fails the next. The notifier is stopped before the third.
  await ethereum.pay((await ethereum.invoice("webhook-taken")).address, "100", CONFIRMED);
  await expect.poll(() => endpoint.received).toHaveLength(1);
  endpoint.answer = (response) => response.writeHead(500).end();
  const refund = await ethereum.pay((await ethereum.invoice("webhook-failed")).address, "125", CONFIRMED);
  await expect.poll(async () => (await call("GET", "/v1/webhook-failures")).body.data).toHaveLength(1);
  await notifier.stop();
  const surplus = await ethereum.pay((await ethereum.invoice("webhook-unsent")).address, "110", CONFIRMED);
  const dueRefund = await shop.resolve(refund, "refund");

  const writes = [
    { path: "/v1/invoices", token: TOKENS.write, body: tron.order("still-open") },
    {
      path: "/v1/adjustments",
      token: TOKENS.operator,
      body: { debit: "customer:ann", credit: "sales", chain: "ethereum", asset: "USDT", amount: "1", note: "Order 19" },
    },
  ];
  const keyedWrites = [];
  for (const [index, { path, ...fields }] of writes.entries()) {
    const request = { ...fields, headers: { "idempotency-key": `key-${index}` } };
    const { status, body } = await call("POST", path, request);
    expect(status).toBe(201);
    keyedWrites.push({ path, request, response: body });
  }

  await tron.pay((await tron.invoice("still-underpaid")).address, "60", CONFIRMED);
  const treasury = await ethereum.register("treasury");
  const transfer = await ethereum.node.pay(ethereum.payment(treasury, "15"), { pending: true });
  const confirming = [
    await ethereum.send((await ethereum.invoice("confirming-ethereum")).address, "100"),
    await bitcoin.send((await bitcoin.invoice("confirming-bitcoin", { amount: "0.1" })).address, "0.1"),
  ];
  await ethereum.notify(transfer, treasury);
  for (const txid of confirming) await until("payments", txid, { status: "confirming", confirmations: 1 });
  await until("transfers", transfer, { status: "confirming" });
  for (const name of Object.keys(ASSETS)) {
    const scanned = async () => (await client.status()).chains.find((chain) => chain.name === name).scanned;
    await expect.poll(scanned).toBe((await shop[name].node.head()).number);
  }

  const openReview = await shop.reviewOf(surplus);
  const inFlight = { confirming, transfer, openReview: openReview.id, dueRefund: dueRefund.id, keyedWrites };
  return { service, config, inFlight };
}
