import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { CONTRACTS } from "@hookledger/sandbox";
import { parseUnits } from "viem";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { all, eventually } from "./rig/deployment.fixture.ts";

const TOKENS = { TRX: undefined, USDT: CONTRACTS.tronUsdt };
const PENDING = { pending: true };
const BLOCKS_IN_A_DAY = 28_800;

let shop;
let node;
let watcher;
let treasury;
const ours = [];
beforeAll(async () => {
  shop = await prepareChainShop(["tron"], { chain: { scan: true, poll_interval: "100ms" } });
  ({ node } = shop.on.tron);
  [, watcher] = await Promise.all([shop.start(["ledger", "ingress"]), shop.start(["confirmation"])]);
  treasury = await register({ kind: "treasury" });
});
afterAll(() => shop.stop());

const paid = (to, amount, asset = "TRX") => ({ to, token: TOKENS[asset], amountUnits: parseUnits(amount, 6) });
const confirmed = (amount, fields = {}) => ({ status: "confirmed", amount_credited: amount, ...fields });
const audit = () => shop.client.audits.run({ chain: "tron" });
const paymentsTo = (address) =>
  all(shop.client.payments.list({ order: "asc" })).then((payments) =>
    payments.filter((each) => each.address === address),
  );
const openReviews = () => all(shop.client.reviews.list({ status: "open" }));
const expectWhileMining = (read) => expect.poll(() => node.mine(4).then(read), { interval: 50 });
const expectPayments = (address) => expectWhileMining(() => paymentsTo(address));

/** Waits until the watcher has begun a round after this call, and ended it. */
async function afterRound() {
  const readings = () => node.traffic.byPath["/wallet/triggerconstantcontract"];
  const before = readings();
  await expect.poll(readings, { interval: 20 }).toBeGreaterThan(before + 1);
}

async function register({ address = node.newAddress(), kind = "deposit" } = {}) {
  const reference = kind === "deposit" ? randomUUID() : undefined;
  await shop.client.addresses.register([{ chain: "tron", address, kind, reference }]);
  return opened(address);
}

async function invoice(amount, asset) {
  const made = await shop.on.tron.invoice({ amount, asset });
  await opened(made.address);
  return made;
}

async function opened(address) {
  ours.push(address);
  await eventually(async () =>
    expect(await shop.sql`select 1 from holdings where address = ${address}`).toHaveLength(2),
  );
  return address;
}

/** The journal is compared with the stand-in's own figures, and not only with what the audit says. */
async function expectBooksToEqualChain() {
  const onChain = async (token) => {
    const balances = await Promise.all(ours.map((address) => node.balanceOf({ address, token })));
    return balances.reduce((sum, units) => sum + units);
  };
  const inBooks = async () => {
    const balances = await all(shop.client.balances.list({ account: "chain:tron" }));
    return Object.keys(TOKENS).map((symbol) =>
      parseUnits(balances.find(({ asset }) => asset === symbol)?.balance ?? "0", 6),
    );
  };
  await expectWhileMining(inBooks).toEqual(await Promise.all(Object.values(TOKENS).map(onChain)));
  expect(await audit()).toMatchObject({ status: "agrees", findings: { differing: 0, unread: 0, open_reviews: 0 } });
}

describe("on TronGrid", () => {
  test("an exchange's payout of TRX and USDT is found with its txid, though the index is behind", async () => {
    const [inTrx, inUsdt] = await Promise.all([invoice("5", "TRX"), invoice("7", "USDT")]);
    node.quirks.indexLagBlocks = 1000;
    const txid = await node.payFromExchange([paid(inTrx.address, "5"), paid(inUsdt.address, "7", "USDT")]);
    await expectPayments(inTrx.address).toMatchObject([confirmed("5", { txid })]);
    await expectPayments(inUsdt.address).toMatchObject([confirmed("7", { txid })]);
    await shop.expectInvoice(inTrx).toMatchObject({ status: "paid" });
    node.quirks.indexLagBlocks = 0;
  });

  test("TRX that a balance shows while its transaction is pending is one payment, with its txid", async () => {
    const { address } = await invoice("3", "TRX");
    const txid = await node.pay(paid(address, "3"), PENDING);
    expect(await audit()).toMatchObject({ findings: { differences: [{ address, difference: "3" }] } });
    expect(await paymentsTo(address)).toEqual([]);
    await expectPayments(address).toMatchObject([confirmed("3", { txid })]);
    await expectBooksToEqualChain();
  });

  test("a balance that is zero for a while, and then true again, credits nothing twice", async () => {
    const address = await register();
    await node.pay(paid(address, "9"));
    await expectPayments(address).toMatchObject([confirmed("9")]);
    node.misreportBalance({ address }, 0n);
    await expectWhileMining(openReviews).toMatchObject([{ reason: "unexplained", address, amount: "-9" }]);
    node.misreportBalance({ address }, null);
    await expectWhileMining(openReviews).toEqual([]);
    await expectBooksToEqualChain();
    expect(await paymentsTo(address)).toHaveLength(1);
  });

  test("TRX that is swept in the block it came in is credited, and our own through a contract is not", async () => {
    const [address, other] = await Promise.all([register(), register()]);
    const txid = await node.pay(paid(address, "50"), PENDING);
    await node.pay({ ...paid(treasury, "50"), from: address });
    await expectPayments(address).toMatchObject([confirmed("50", { txid })]);
    await node.payThroughExchange({ ...paid(other, "20"), from: treasury });
    await expectBooksToEqualChain();
    expect(await paymentsTo(other)).toEqual([]);
  });

  test("a stake that returns to a deposit address, and its reward, are no payment", async () => {
    const address = await register();
    await node.pay(paid(address, "100"));
    for (const [action, amount] of [
      ["stake", "100"],
      ["withdraw stake", "100"],
      ["claim reward", "2"],
    ]) {
      await node.stake({ address, action, amountUnits: parseUnits(amount, 6) });
      await afterRound();
    }
    await expectBooksToEqualChain();
    expect(await paymentsTo(address)).toMatchObject([confirmed("100")]);
  });

  test("openings, and the fees of an activation, a sweep and a failed call, are booked to the last sun", async () => {
    const address = node.newAddress();
    const time = new Date(Date.now() - 3_600_000);
    await node.pay(paid(address, "30"), { time });
    await node.pay(paid(address, "8", "USDT"), { time });
    await node.mine();
    await register({ address, kind: "treasury" });
    await afterRound();
    const txids = [
      await node.pay({ ...paid(node.newAddress(), "1"), from: address }),
      await node.pay({ ...paid(treasury, "8", "USDT"), from: address }),
      await node.payAndRevert({ ...paid(treasury, "8", "USDT"), from: address }),
    ];
    await expectBooksToEqualChain();
    const entries = await all(shop.client.journal.list());
    const feeOf = (txid) =>
      entries.filter((entry) => entry.txid === txid && entry.debit === "fees").map(({ amount }) => amount);
    expect(txids.map(feeOf)).toEqual([["1.1"], ["3.345"], ["3.345"]]);
    const openings = entries
      .filter(({ credit }) => credit === "opening")
      .map(({ asset, amount }) => `${amount} ${asset}`);
    expect(openings.sort()).toEqual(["30 TRX", "8 USDT"]);
  });

  test("tokens that come or go with no transaction are reviewed, and credit no one", async () => {
    const [frozen, grown] = await Promise.all([register(), register()]);
    await node.pay(paid(frozen, "10", "USDT"));
    await expectPayments(frozen).toMatchObject([confirmed("10")]);
    await node.adjustBalance({ address: frozen, token: TOKENS.USDT, byUnits: -4_000_000n });
    await node.adjustBalance({ address: grown, token: TOKENS.USDT, byUnits: 1_000_000n });
    await expectWhileMining(openReviews).toHaveLength(2);
    const reviews = await openReviews();
    expect(Object.fromEntries(reviews.map(({ address, reason, amount }) => [address, [reason, amount]]))).toEqual({
      [frozen]: ["unexplained", "-4"],
      [grown]: ["unexplained", "1"],
    });
    await expect
      .poll(async () => (await shop.client.status()).alerts.map(({ name }) => name))
      .toContain("books_differ");
    for (const { id } of reviews) await shop.client.reviews.resolve(id, { action: "dismiss", note: "Tether's doing" });
    await expectBooksToEqualChain();
    expect(await paymentsTo(grown)).toEqual([]);
  });

  test("a day's downtime is made up with a few calls for each payment", async () => {
    const addresses = await Promise.all([register(), register(), register()]);
    await watcher.stop();
    const txids = [
      await node.pay(paid(addresses[0], "1", "USDT")),
      await node.pay(paid(addresses[1], "1")),
      await node.payFromExchange([paid(addresses[2], "1")]),
    ];
    await node.mine(BLOCKS_IN_A_DAY);
    const before = node.requestCount();
    watcher = await shop.start(["confirmation"]);
    for (const [index, txid] of txids.entries())
      await shop.expectPayments(txid).toMatchObject([confirmed("1", { address: addresses[index] })]);
    expect(node.requestCount() - before).toBeLessThan(150);
  });
});

describe("on a node with no index and no internal transactions", () => {
  beforeAll(() => void Object.assign(node.quirks, { hasIndex: false, keepsInternalTransactions: false }));
  const notify = (txid, to) => shop.on.tron.notify(txid, to, { contractaddress: undefined });

  test("TRX that a contract sends pays an invoice, and a later webhook names it", async () => {
    const made = await invoice("4", "TRX");
    const txid = await node.payFromExchange([paid(made.address, "4")]);
    await expectPayments(made.address).toMatchObject([confirmed("4", { txid: null })]);
    await shop.expectInvoice(made).toMatchObject({ status: "paid" });
    const [{ id }] = await paymentsTo(made.address);
    await notify(txid, made.address);
    await expectPayments(made.address).toMatchObject([confirmed("4", { id, txid })]);
    await expectBooksToEqualChain();
  });

  test("it is one payment, with its txid, when the webhook comes first", async () => {
    const address = await register();
    const txid = await node.payFromExchange([paid(address, "6")], PENDING);
    await notify(txid, address);
    await expectPayments(address).toMatchObject([confirmed("6", { txid })]);
    await expectBooksToEqualChain();
  });

  test("TRX that an address of ours takes out of a contract is held", async () => {
    const address = await register();
    await afterRound();
    await node.withdrawFromExchange(paid(address, "5"));
    await expectPayments(address).toMatchObject([{ status: "held", reason: "unexplained" }]);
  });

  test("our own TRX that reaches a deposit address through a contract is held", async () => {
    const address = await register();
    await node.payThroughExchange({ ...paid(address, "5"), from: treasury });
    await expectPayments(address).toMatchObject([{ status: "held", reason: "unexplained" }]);
  });
});

test("with an API key, a backlog never makes ten calls in a second, and a 403 silences the node", async () => {
  const addresses = await Promise.all(Array.from({ length: 4 }, () => register()));
  await watcher.stop();
  for (const address of addresses) await node.pay(paid(address, "1", "USDT"), PENDING);
  await node.mine(100);
  await shop.configure({ ...shop.config, chains: { tron: { ...shop.config.chains.tron, api_key: "k3y" } } });
  await sleep(1000);
  Object.assign(node.quirks, { hasIndex: true, callsPerSecond: 15 });
  node.traffic.busiestSecond = 0;
  await shop.start(["confirmation"]);
  for (const address of addresses) await expect.poll(() => paymentsTo(address)).toMatchObject([confirmed("1")]);
  expect(node.traffic).toMatchObject({ busiestSecond: 9, refused: 0 });

  node.quirks.callsPerSecond = 0;
  await expect.poll(() => node.traffic.refused).toBeGreaterThan(0);
  await sleep(200);
  const before = node.requestCount();
  await sleep(1500);
  expect(node.requestCount()).toBe(before);
});
