import { postDelivery, signChaingatewayNotification } from "@hookledger/sandbox";
import { CONTRACTS, testAnvil } from "@hookledger/sandbox/testing";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { DEPTH, prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { startNodeWithoutTraces } from "./rig/traceless-node.fixture.ts";

const BSC_USDT = "0x55d398326f99059fF775485246999027B3197955";
const PAID = { status: "paid" };

let shop;
let bsc;
let service;
let config;
beforeAll(async () => {
  [shop, bsc] = await Promise.all([prepareChainShop(["ethereum", "tron"]), testAnvil({ chainId: 56 })]);
  await bsc.placeToken({ address: BSC_USDT, decimals: 18 });
  config = {
    ...shop.config,
    chains: {
      ...shop.config.chains,
      bsc: { rpc: bsc.url, poll_interval: "100ms", confirmations: 1, scan: false, assets: { USDC: false } },
    },
  };
  await shop.configure(config);
  service = await shop.start();
});
afterAll(() => Promise.all([shop.stop(), bsc.stop()]));

describe.each(["ethereum", "tron"])("on %s", (chain) => {
  let customer;
  let node;
  beforeAll(() => {
    customer = shop.on[chain];
    node = customer.node;
  });
  async function announce(txid, to, fields = {}) {
    await customer.notify(txid, to, fields);
    await node.mine(DEPTH - 1);
    return txid;
  }

  test.each([
    ["payAndRevert", "reverted"],
    ["payWithoutLog", "not_as_announced"],
    ["approve", "not_as_announced"],
  ])("%s fails with no entry", async (how, reason) => {
    const invoice = await customer.invoice();
    const txid = await announce(await node[how](customer.payment(invoice.address, "100")), invoice.address);
    await shop.expectPayments(txid).toMatchObject([{ status: "failed", reason }]);
    await shop.expectInvoice(invoice).toMatchObject({ status: "open" });
    expect(await shop.entriesOf(txid)).toEqual([]);
  });

  test("one notification of an exchange's batch pays every invoice in it, in tokens and in coin", async () => {
    const [whole, split] = [await customer.invoice(), await customer.invoice()];
    const inCoin = await customer.invoice({
      asset: chain === "tron" ? "TRX" : "ETH",
      amount: chain === "tron" ? "5000000" : "0.000005",
    });
    const txid = await node.payFromExchange([
      customer.payment(whole.address, "100"),
      customer.payment(split.address, "60"),
      customer.payment(split.address, "40"),
      { to: inCoin.address, amountUnits: 5_000_000_000_000n },
    ]);
    await announce(txid, whole.address);

    for (const invoice of [whole, split, inCoin]) await shop.expectInvoice(invoice).toMatchObject(PAID);
    expect(await shop.paymentsOf(split)).toMatchObject([{ amount: "100" }]);
  });

  test("a token that only calls itself USDT is held, and never booked", async () => {
    const invoice = await customer.invoice();
    const txid = await customer.pay(invoice.address, "100", { token: await node.placeToken({ decimals: 6 }) });
    await shop
      .expectPayments(txid)
      .toMatchObject([{ status: "held", reason: "unlisted_asset", asset: null, amount: null }]);
    expect(await shop.subjectsOf(invoice.reference)).toContain(`payment.held.${chain}.unlisted`);
    expect(await shop.entriesOf(txid)).toEqual([]);
  });

  test("dust leaves the invoice as it was", async () => {
    const invoice = await customer.invoice();
    await shop
      .expectPayments(await customer.pay(invoice.address, "0.001"))
      .toMatchObject([{ status: "failed", reason: "dust" }]);
    await shop.expectInvoice(invoice).toMatchObject({ status: "open" });
    expect(await shop.reviewsOf(invoice)).toEqual([]);
  });

  test("an NFT's id is never an amount", async () => {
    const invoice = await customer.invoice();
    const txid = await announce(
      await node.sendCollectible({ to: invoice.address, tokenId: 100_000_000n }),
      invoice.address,
    );
    await expect
      .poll(() => all(shop.client.transfers.list({ txid })))
      .toMatchObject([{ status: "confirmed", token_id: "100000000", amount: null }]);
    await shop.expectInvoice(invoice).toMatchObject({ status: "open" });
  });

  test("tokens from the treasury credit a deposit like any others", async () => {
    const [from, to] = [node.newAddress(), node.newAddress()];
    await shop.client.addresses.register([
      { chain, kind: "treasury", address: from },
      { chain, kind: "deposit", address: to, reference: "dee" },
    ]);
    await shop
      .expectPayments(await customer.pay(to, "4", { from }))
      .toMatchObject([{ status: "confirmed", reference: "dee", amount_credited: "4" }]);
  });

  test("every spelling of a notification is the same payment", async () => {
    const invoice = await customer.invoice();
    const txid = await node.pay(customer.payment(invoice.address, "100"));
    const { notification } = await customer.notify(txid, invoice.address);
    const upper = (hex) => hex.replace(/(?<=^0x).*|^[0-9a-f]{64}$/, (digits) => digits.toUpperCase());
    const respelt = { ...notification, webhook_id: "another", txid: upper(txid), to: upper(invoice.address) };
    const { headers } = signChaingatewayNotification(respelt, shop.provider.secret);
    for (const [amount, type] of [
      [100, "Tron"],
      ["100", "TRX"],
      [1e-7, "unheard-of"],
      [null, "ERC20"],
    ]) {
      expect(
        (await postDelivery(shop.hookUrl(chain), { headers, body: JSON.stringify({ ...respelt, amount, type }) }))
          .status,
      ).toBe(200);
    }
    await node.mine(DEPTH - 1);
    await shop.expectInvoice(invoice).toMatchObject(PAID);
    expect(await shop.paymentsOf(invoice)).toHaveLength(1);
  });
});

test("a TRC-10 that is announced as TRX pays no TRX invoice", async () => {
  const { invoice: createInvoice, node, payment, notify } = shop.on.tron;
  const invoice = await createInvoice({ asset: "TRX" });
  const txid = await node.pay(payment(invoice.address, "100", { token: "trc10:1002000" }));
  await notify(txid, invoice.address, { contractaddress: null });
  await node.mine(DEPTH - 1);

  await shop
    .expectPayments(txid)
    .toEqual(
      expect.arrayContaining([
        expect.objectContaining({ asset: "TRX", status: "failed", reason: "not_as_announced" }),
        expect.objectContaining({ contract: "trc10:1002000", status: "held", reason: "unlisted_asset" }),
      ]),
    );
  expect(await shop.client.invoices.get(invoice.id)).toMatchObject({ status: "open" });
  expect(await shop.reviewsOf(invoice)).toMatchObject([{ reason: "unlisted_asset" }]);
  expect(await shop.entriesOf(txid)).toEqual([]);
});

describe("across EVM chains", () => {
  async function payOnBsc(to, amountUnits) {
    const txid = await bsc.pay({ to, token: BSC_USDT, amountUnits });
    await shop.client.transactions.lookAt({ chain: "bsc", txid });
    return txid;
  }

  test("18 decimals are exact", async () => {
    const amount = "123456789.123456789012345678";
    const units = BigInt(amount.replace(".", ""));
    const [token, coin] = [
      await shop.on.ethereum.invoice({ chain: "bsc", amount }),
      await shop.on.ethereum.invoice({ asset: "ETH", amount }),
    ];
    await payOnBsc(token.address, units);
    await shop.on.ethereum.pay(coin.address, "0", { token: undefined, amountUnits: units - 1n });

    await shop.expectInvoice(token).toMatchObject({ ...PAID, amount_received: amount });
    await shop.expectInvoice(coin).toMatchObject({ status: "underpaid", amount_due: "0.000000000000000001" });
  });

  test("the wrong asset and the wrong chain are held, and an operator can accept them", async () => {
    const invoice = await shop.on.ethereum.invoice();
    await shop
      .expectPayments(await shop.on.ethereum.pay(invoice.address, "100", { token: CONTRACTS.usdc }))
      .toMatchObject([{ reason: "wrong_asset" }]);
    await shop
      .expectPayments(await payOnBsc(invoice.address, 100n * 10n ** 18n))
      .toMatchObject([{ status: "held", reason: "wrong_chain" }]);
    expect(await shop.client.invoices.get(invoice.id)).toMatchObject({ status: "open" });

    const review = (await shop.reviewsOf(invoice)).find(({ reason }) => reason === "wrong_chain");
    await shop.client.reviews.resolve(review.id, { action: "credit", note: "The same key opens it there." });
    expect(await shop.client.invoices.get(invoice.id)).toMatchObject({ ...PAID, amount_received: "100" });
  });

  test("wrong decimals stop the start", async () => {
    const file = await shop.configure(
      { chains: { bsc: { ...config.chains.bsc, assets: { USDT: { decimals: 6 } } } } },
      { file: `${shop.dir}/wrong.yaml` },
    );
    await expect(shop.start(["ledger"], { file })).rejects.toThrow(/chains.bsc.assets.USDT/);
  });

  test("after a switch to the testnet, test money pays no open invoice", async () => {
    const invoice = await shop.on.ethereum.invoice({ asset: "ETH", amount: "1" });
    const sepolia = await testAnvil({ chainId: 11_155_111 });
    onTestFinished(() => sepolia.stop());
    await service.stop();
    await shop.configure({
      ...config,
      chains: {
        ...config.chains,
        ethereum: { rpc: sepolia.url, network: "testnet", poll_interval: "100ms", confirmations: 1, scan: false },
      },
    });
    await shop.start();

    const txid = await sepolia.pay({ to: invoice.address, amountUnits: 10n ** 18n });
    await shop.on.ethereum.notify(txid, invoice.address, { contractaddress: null });
    await shop.expectPayments(txid).toMatchObject([{ environment: "test", status: "held", invoice_id: null }]);
    expect(await shop.client.invoices.get(invoice.id)).toMatchObject({ status: "open" });
  });
});

test("coin that a contract sent is held where the node has no traces, and paid once it has them", async () => {
  const own = await prepareChainShop(["ethereum"]);
  onTestFinished(own.stop);
  const { invoice: createInvoice, node, notify } = own.on.ethereum;
  const traceless = await startNodeWithoutTraces(node.url);
  await own.configure({ ...own.config, chains: { ethereum: { ...own.config.chains.ethereum, rpc: traceless } } });
  const blind = await own.start();

  const invoice = await createInvoice({ asset: "ETH", amount: "1" });
  const txid = await node.payFromExchange([{ to: invoice.address, amountUnits: 10n ** 18n }]);
  await notify(txid, invoice.address, { contractaddress: null });
  await node.mine(DEPTH - 1);
  await own.expectPayments(txid).toMatchObject([{ status: "held", reason: "unverifiable", amount: null }]);
  expect(await own.entriesOf(txid)).toEqual([]);

  await blind.stop();
  await own.configure(own.config);
  await own.start();
  await own.client.transactions.lookAt({ chain: "ethereum", txid });
  await own.expectInvoice(invoice).toMatchObject(PAID);
  expect(await own.entriesOf(txid)).toEqual([["chain:ethereum", "sales", "1"]]);
  expect(await own.reviewsOf(invoice)).toMatchObject([{ reason: "unverifiable", status: "withdrawn" }]);
});
