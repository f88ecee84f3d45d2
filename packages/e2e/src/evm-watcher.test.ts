import { formatEther } from "viem";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { DEPTH } from "./rig/chain-shop.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";
import { ASSETS, FINAL_AFTER, paymentOf, startFreeNodeShop, unitsOf } from "./rig/free-node-shop.fixture.ts";

const PENDING = { pending: true };

let shop;
let chain;
let free;
let treasury;
let limits;
let fundedLongAgo;
beforeAll(async () => {
  shop = await startFreeNodeShop({}, async (early) => {
    fundedLongAgo = early.newAddress().toLowerCase();
    await early.pay(paymentOf(fundedLongAgo, "3"), { time: new Date(Date.now() - 3_600_000) });
  });
  ({ chain, free } = shop);
  limits = { ...free.limits };
  treasury = await shop.treasury();
  await chain.pay(paymentOf(treasury, "100"));
});
afterEach(async () => {
  Object.assign(free, { limits: { ...limits }, lies: {} });
  free.faults.clear();
  await shop.expectBooksToEqualChain();
});
afterAll(() => shop.stop());

const byContract = (to, amount, options = {}) => chain.payFromExchange([paymentOf(to, amount)], options);
const expectPayments = (address) => shop.whileMining(() => shop.paymentsTo(address));
const confirmed = (amount, fields = {}) => ({ status: "confirmed", amount_credited: amount, ...fields });
const alerts = async () => (await shop.client.status()).alerts.map(({ name }) => name);
const creditsOf = async ({ id }) =>
  (await all(shop.client.journal.list())).filter(({ payment_id }) => payment_id === id).map(({ amount }) => amount);

/** Lets the watcher read the balances so many more times, with a new block before each. */
async function afterRounds(count) {
  for (let round = 0; round < count; round++) {
    await chain.mine();
    const before = free.calls.get("eth_call");
    await expect.poll(() => free.calls.get("eth_call")).toBeGreaterThan(before);
  }
}

describe("coin that a contract sends", () => {
  test("pays an invoice with no provider and no traces, and a webhook that comes later names it", async () => {
    const invoice = await shop.invoice("1.5");
    const txid = await byContract(invoice.address, "1.5");
    const { number } = await chain.head();
    await expectPayments(invoice.address).toMatchObject([confirmed("1.5", { txid: null, block_number: number })]);
    await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
    const [{ id }] = await shop.paymentsTo(invoice.address);

    await shop.notify(txid, invoice.address);
    await expectPayments(invoice.address).toMatchObject([confirmed("1.5", { id, txid })]);
    expect(await creditsOf({ id })).toEqual(["1.5"]);
    expect(
      (await shop.subjectsOf(invoice.reference)).filter((name) => name.startsWith("payment.confirmed")),
    ).toHaveLength(1);
  });

  test("is one payment, with its txid, when the webhook comes first", async () => {
    const address = await shop.deposit();
    const txid = await byContract(address, "2", PENDING);
    await shop.notify(txid, address);
    await expectPayments(address).toMatchObject([confirmed("2", { txid })]);
    expect(await shop.openReviews()).toEqual([]);
  });

  test("counts once beside a plain payment in the same block", async () => {
    const address = await shop.deposit();
    const txid = await chain.pay(paymentOf(address, "1"), PENDING);
    await byContract(address, "2", PENDING);
    await byContract(address, "4");
    await expectPayments(address).toEqual(
      expect.arrayContaining(
        [confirmed("1", { txid }), confirmed("6", { txid: null })].map((each) => expect.objectContaining(each)),
      ),
    );
    expect(await shop.paymentsTo(address)).toHaveLength(2);
  });

  test("is reversed when a reorg takes its block, and credited again when it is mined again", async () => {
    const invoice = await shop.invoice("1");
    const txid = await byContract(invoice.address, "1");
    await chain.mine(DEPTH - 1);
    await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
    await chain.reorg(DEPTH, { drop: true });
    await expectPayments(invoice.address).toMatchObject([{ status: "reversed", reason: "reorg" }]);
    await shop.expectInvoice(invoice).toMatchObject({ amount_received: "0" });
    await chain.resend(txid);
    await shop
      .whileMining(() => shop.client.invoices.get(invoice.id))
      .toMatchObject({ status: "paid", amount_received: "1" });
  });
});

describe("a node that", () => {
  test("logs the coin makes one payment of each, and no token", async () => {
    free.limits.coinLogs = true;
    const [plain, paidOut] = [await shop.deposit(), await shop.deposit()];
    const txids = [await chain.pay(paymentOf(plain, "1")), await byContract(paidOut, "2")];
    await shop.notify(txids[1], paidOut);
    await expectPayments(plain).toMatchObject([confirmed("1", { txid: txids[0], asset: "ETH" })]);
    await expectPayments(paidOut).toMatchObject([confirmed("2", { txid: txids[1], asset: "ETH" })]);
  });

  test("hides a log is given away by the balance", async () => {
    free.lies.hideLogs = true;
    const address = await shop.deposit();
    const txid = await chain.pay(paymentOf(address, "5", "USDT"));
    await expectPayments(address).toMatchObject([confirmed("5", { txid })]);
  });

  test("hides a transaction is given away by the balance, and showing it later credits nothing more", async () => {
    const address = await shop.deposit();
    const txid = await chain.pay(paymentOf(address, "3"), PENDING);
    free.lies.hideTxids = [txid];
    await expectPayments(address).toMatchObject([confirmed("3", { txid: null })]);
    free.lies = {};
    await shop.notify(txid, address);
    await expectPayments(address).toMatchObject([confirmed("3", { txid })]);
  });

  test.each([{ zeroBalances: true }, { staleBlocks: 4 }])(
    "answers with %j for a while gets nothing credited twice, and nothing lost",
    async (lies) => {
      const invoice = await shop.invoice("10");
      const received = () => shop.whileMining(() => shop.client.invoices.get(invoice.id));
      await byContract(invoice.address, "1");
      await received().toMatchObject({ amount_received: "1" });
      free.lies = lies;
      await afterRounds(2);
      await byContract(invoice.address, "2");
      await afterRounds(2);
      free.lies = {};
      await received().toMatchObject({ amount_received: "3" });
      await afterRounds(FINAL_AFTER);
      expect(await shop.client.invoices.get(invoice.id)).toMatchObject({ amount_received: "3", amount_pending: "0" });
      await shop.whileMining(shop.openReviews).toEqual([]);
    },
  );

  test("fails on one address has it named in an alert, the others watched, and its payment found afterwards", async () => {
    const [failing, other] = [await shop.deposit(), await shop.deposit()];
    free.lies.failAddresses = [failing];
    await chain.payFromExchange([failing, other].map((to) => paymentOf(to, "1")));
    await expectPayments(other).toMatchObject([confirmed("1")]);
    await expect
      .poll(async () => (await shop.client.status()).alerts)
      .toContainEqual({ name: "watcher_behind", subject: "ethereum", detail: expect.stringContaining(failing) });
    free.lies = {};
    await expectPayments(failing).toMatchObject([confirmed("1")]);
  });

  test("refuses to give balances still has an announced payment confirmed", async () => {
    const address = await shop.deposit();
    free.limits.lacks = ["eth_call"];
    const txid = await chain.pay(paymentOf(address, "5", "USDT"));
    await shop.notify(txid, address, "USDT");
    await expectPayments(address).toMatchObject([confirmed("5", { txid })]);
  });
});

describe("our own coin", () => {
  test.each([
    ["plainly, and is swept between two rounds", (to) => chain.pay(paymentOf(to, "2"))],
    ["by a contract, and is swept between two rounds", (to) => byContract(to, "2")],
    ["by a contract, and is swept in the same block", (to) => byContract(to, "2", PENDING)],
  ])("is booked when it arrives %s", async (_, pay) => {
    const address = await shop.deposit();
    free.faults.add({ kind: "status", status: 503, times: Infinity, only: /eth_call/ });
    await pay(address);
    const txid = await chain.sweep({ from: address, to: treasury });
    free.faults.clear();
    await expectPayments(address).toMatchObject([confirmed("2")]);
    await shop
      .whileMining(() => all(shop.client.transfers.list({ txid })))
      .toMatchObject([{ direction: "internal", status: "confirmed" }]);
  });

  test("credits nobody when it reaches a deposit address through a contract", async () => {
    const address = await shop.deposit();
    await byContract(address, "1", { from: treasury });
    await expectPayments(address).toMatchObject([{ status: "held", reason: "unexplained", amount_credited: "0" }]);
    const [review] = await shop.openReviews();
    await shop.client.reviews.resolve(review.id, { action: "dismiss", note: "gas from the treasury" });
  });

  test.each([1, 4])("credits nobody when a stale node shows it %i blocks after our call", async (staleBlocks) => {
    const address = await shop.deposit();
    await shop.whileDown(async () => {
      const txid = await byContract(address, "1", { from: treasury });
      await chain.mine(staleBlocks + 1);
      free.lies = { staleBlocks };
      // The call is booked at its true block, so the treasury's balance at the head agrees with the books.
      await shop.client.transactions.lookAt({ chain: "ethereum", txid });
    });
    await expectPayments(address).toMatchObject([{ status: "held", reason: "unexplained", amount_credited: "0" }]);
    const [review] = await shop.openReviews();
    await shop.client.reviews.resolve(review.id, { action: "dismiss", note: "gas from the treasury" });
  });

  test("is booked to opening, dust and fees, a revert's too, and the audit agrees", async () => {
    const accounts = () => Promise.all(["opening", "dust", "fees"].map((account) => shop.accountUnits(account, "ETH")));
    const before = await accounts();
    const from = await shop.treasury({ address: fundedLongAgo });
    await chain.pay({ to: await shop.deposit(), amountUnits: 7n });
    const txids = [
      await chain.payAndRevert({ ...paymentOf(treasury, "1", "USDT"), from }),
      await chain.sweep({ from, to: treasury }),
    ];
    const receipts = await Promise.all(txids.map((txid) => chain.rpc("eth_getTransactionReceipt", txid)));
    const fees = receipts.reduce(
      (sum, { gasUsed, effectiveGasPrice }) => sum + BigInt(gasUsed) * BigInt(effectiveGasPrice),
      0n,
    );
    await shop
      .whileMining(async () => (await accounts()).map((units, index) => formatEther(units - before[index])))
      .toEqual([unitsOf("3", "ETH"), 7n, -fees].map((units) => formatEther(units)));
    expect(await audit()).toMatchObject({ code: 0 });
  });
});

/** Runs the command while the chain goes on, since it waits for a block to be final. */
async function audit() {
  let result;
  void shop.run("audit").then((ended) => (result = ended));
  await shop.whileMining(() => result).toBeDefined();
  return result;
}

test("a token balance that falls or rises with no log credits nothing, and is reviewed", async () => {
  const [falls, rises] = [await shop.deposit(), await shop.deposit()];
  await chain.pay(paymentOf(falls, "10", "USDT"));
  await expectPayments(falls).toMatchObject([confirmed("10")]);
  for (const holder of [falls, rises])
    await chain.rebase({ token: ASSETS.USDT.token, holder, balanceUnits: unitsOf("4", "USDT") });
  const differences = async () =>
    Object.fromEntries(
      (await shop.openReviews()).map(({ address, reason, amount }) => [address?.toLowerCase(), [reason, amount]]),
    );
  await shop.whileMining(differences).toEqual({ [falls]: ["unexplained", "-6"], [rises]: ["unexplained", "4"] });
  await expect.poll(alerts).toContain("books_differ");
  expect(await audit()).toMatchObject({ code: 1 });
  expect([await shop.paymentsTo(falls), await shop.paymentsTo(rises)]).toMatchObject([[confirmed("10")], []]);

  for (const { id } of await shop.openReviews())
    await shop.client.reviews.resolve(id, { action: "dismiss", note: "a rebase" });
  await expect.poll(alerts).not.toContain("books_differ");
});

test("a payment that makes up for a reviewed shortfall is credited, and the review stays", async () => {
  const address = await shop.deposit();
  await chain.pay(paymentOf(address, "10", "USDT"));
  await expectPayments(address).toMatchObject([confirmed("10")]);
  await chain.rebase({ token: ASSETS.USDT.token, holder: address, balanceUnits: 0n });
  await shop.whileMining(shop.openReviews).toMatchObject([{ reason: "unexplained", amount: "-10" }]);

  await chain.pay(paymentOf(address, "10", "USDT"));
  await expectPayments(address).toMatchObject([confirmed("10"), confirmed("10")]);
  const reviews = await shop.openReviews();
  expect(reviews).toMatchObject([{ reason: "unexplained", amount: "-10" }]);
  await shop.client.reviews.resolve(reviews[0].id, { action: "dismiss", note: "a rebase" });
});

test("after an outage that outlasts the node's state, tokens have their txids and all coin is credited", async () => {
  const invoice = await shop.invoice("1");
  const [plain, paidOut, inTokens] = [await shop.deposit(), await shop.deposit(), await shop.deposit()];
  await afterRounds(5);
  const txid = await shop.whileDown(async () => {
    await byContract(invoice.address, "1");
    await chain.pay(paymentOf(plain, "2"));
    await byContract(paidOut, "3");
    const paid = await chain.pay(paymentOf(inTokens, "4", "USDT"));
    await chain.mine(250);
    return paid;
  });
  await expectPayments(inTokens).toMatchObject([confirmed("4", { txid })]);
  await expectPayments(plain).toMatchObject([confirmed("2")]);
  await expectPayments(paidOut).toMatchObject([confirmed("3")]);
  await shop.expectInvoice(invoice).toMatchObject({ status: "paid" });
});

test.each([
  ["the books knew of our call before the outage", true],
  ["money that came to the treasury hides its fall", false],
])("coin from an outage is held if it may be our own, though %s", async (_, isKnown) => {
  const address = await shop.deposit();
  if (isKnown) {
    free.lies.failAddresses = [address];
    const txid = await byContract(address, "1", { from: treasury });
    await shop.whileMining(() => all(shop.client.transfers.list({ txid }))).toHaveLength(1);
  }
  await shop.whileDown(async () => {
    free.lies = {};
    if (!isKnown) await byContract(address, "1", { from: treasury });
    await chain.payFromExchange([paymentOf(address, "5"), paymentOf(treasury, "5")]);
    await chain.mine(210);
  });
  await expectPayments(address).toMatchObject([{ status: "held", reason: "unexplained", amount: "6" }]);

  // Nothing shows that the treasury's coin was not swept from a payment that came and left.
  const ofTreasury = async () => (await shop.openReviews()).filter((each) => each.address === treasury && each.asset);
  await shop.whileMining(ofTreasury).toHaveLength(1);
  await shop.client.reviews.resolve((await ofTreasury())[0].id, { action: "dismiss", note: "from the exchange" });
});

// A node's refusal is remembered for minutes, so these come last, with a watcher that has seen none.
describe("where one kind of call fails", () => {
  beforeAll(() => {
    limits.traces = free.limits.traces = true;
    return shop.whileDown(() => {});
  });

  test("a trace names a contract's payment while traces work", async () => {
    const address = await shop.deposit();
    const txid = await byContract(address, "1");
    await expectPayments(address).toMatchObject([confirmed("1", { txid })]);
  });

  test("tokens do not wait for a trace, and coin is found without it", async () => {
    free.faults.add({ kind: "status", status: 500, times: Infinity, only: /trace/ });
    const address = await shop.deposit();
    const txid = await chain.payFromExchange([paymentOf(address, "5", "USDT"), paymentOf(address, "1")]);
    await expectPayments(address).toEqual(
      expect.arrayContaining(
        [confirmed("5", { txid }), confirmed("1", { asset: "ETH" })].map((each) => expect.objectContaining(each)),
      ),
    );
  });

  test("tokens are found with their txids although logs are turned off", async () => {
    free.limits.logRangeBlocks = 0;
    const address = await shop.deposit();
    const txid = await chain.payFromExchange([paymentOf(address, "5", "USDT")]);
    await expectPayments(address).toMatchObject([confirmed("5", { txid })]);
  });
});
