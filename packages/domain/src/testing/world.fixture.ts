import { formatAmount } from "@hookledger/schemas";
import fc from "fast-check";
import * as rules from "./model.fixture.ts";
import { BSC, ETHEREUM } from "./networks.fixture.ts";
import { append, newScene, play } from "./scene.fixture.ts";
import {
  after,
  announced,
  cancelled,
  confirmed,
  DAY,
  deepened,
  depositAddress,
  HOUR,
  inMempool,
  invoice,
  keyed,
  lookedAt,
  MINUTE,
  mined,
  missing,
  orphaned,
  refunded,
  registered,
  replaced,
  resolved,
  START,
  settings,
  together,
} from "./steps.fixture.ts";
import { fold } from "./store.fixture.ts";

const CHAINS = { ethereum: ETHEREUM, bsc: BSC };
const CUSTOMERS = ["ada", "bob"];
const PRICE = 100_000;
const AMOUNTS = [PRICE, PRICE, 60_000, 40_000, 40_000, 130_000, 99_600, 99_995, 100_005, 5, 5, 10];

const decimal = (amount) => formatAmount(BigInt(amount), 3);

/** Each happening tells the model what is true, and returns the steps by which the fold hears of it. */
const HAPPENINGS = {
  order(model, pick) {
    const [id, lasts] = [`inv${model.invoices.length}`, pick([5, 20, 60]) * MINUTE];
    const customer = pick([undefined, "cy", "cy", "di"]);
    const reference = pick([id, ...freeReferences(model)]);
    const stock = registered("pool", rules.unusedAddress(model));
    rules.addInvoice(model, { id, reference, customer, amount: PRICE, closesAt: model.now + lasts });
    return [stock, invoice(decimal(PRICE), { id, reference, customer, address: null, lasts })];
  },

  cancel(model, pick) {
    const target = pick(model.invoices);
    rules.cancel(model, target);
    return [cancelled(target.id)];
  },

  wait(model, pick) {
    const ms = pick([MINUTE, 6 * MINUTE, 6 * MINUTE, 15 * MINUTE, 15 * MINUTE, 2 * DAY]);
    model.now += ms;
    return [after(ms)];
  },

  pay(model, pick) {
    const recent = model.invoices.slice(-3);
    // The payer of an old invoice may have saved its address.
    const known = pick(pick([recent, recent, model.invoices, []]));
    const [chain, asset] = pick([
      ...Array(7).fill(["ethereum", "USDT"]),
      ["ethereum", "USDC"],
      ["ethereum", "fake"],
      ["bsc", "USDT"],
    ]);
    const depth = pick([0, 1, 100, 100]);
    const madeAt = depth === 0 ? model.now : timeOfBlock(model, known, pick([0, 0, 10 * MINUTE]));
    const payee = known ? { invoice: rules.invoiceAt(model, known.address, madeAt) } : { customer: pick(CUSTOMERS) };
    const txid = `tx${model.payments.length}`;
    const amount = asset === "fake" ? PRICE : pick(AMOUNTS);
    const payment = rules.addPayment(model, { txid, chain, asset, amount, madeAt, firstMadeAt: madeAt, ...payee });

    const honest = keyed(txid, announced(about(payment)));
    const others = [...model.invoices.map(({ address }) => address), ...CUSTOMERS].filter(
      (to) => to !== about(payment).to,
    );
    const forged = announced({ ...about(payment), ...pick([{ to: pick(others) }, { asset: "forged" }]) });
    const notifications = pick([[], [honest], [honest, honest], [forged, honest], [forged]]);
    return [...notifications, read(model, payment, depth, madeAt)];
  },

  advance(model, pick) {
    const payment = pick(model.payments.filter(({ state }) => state !== "deep" && state !== "dust"));
    if (!payment || payment.isReplaced) return [];
    if (!payment.block) return [read(model, payment, pick([1, 100]), model.now)];
    rules.confirm(model, payment);
    return [deepened(about(payment))];
  },

  repeat(model, pick) {
    const payment = pick(model.payments.filter(({ state }) => state === "deep"));
    if (!payment) return [];
    const again = about(payment);
    return [announced(again), lookedAt(again), confirmed(decimal(payment.amount), again), deepened(again)];
  },

  reorg(model, pick) {
    const payment = pick(model.payments.filter(({ block }) => block));
    if (!payment) return [];
    const step = orphaned(about(payment));
    payment.block = undefined;
    rules.orphan(model, payment);
    return [step];
  },

  vanish(model, pick) {
    const payment = pick(model.payments.filter(({ block, state }) => !block && state !== "gone"));
    if (!payment) return [];
    rules.giveUp(payment);
    return [missing(about(payment))];
  },

  replace(model, pick) {
    const old = pick(model.payments.filter(({ block, state, sentBack }) => !block && state === "pending" && !sentBack));
    if (!old) return [];
    rules.giveUp(old);
    old.isReplaced = true;
    const txid = `${old.txid}bump`;
    const replacement = replaced(txid, about(old));
    if (pick([true, false, false]))
      return [together(replacement, inMempool("1", { ...about(old), txid, to: "thief" }))];
    const heir = Object.assign(rules.addPayment(model, { ...old, txid, isReplaced: false }), { seenAt: old.seenAt });
    return [together(replacement, read(model, heir, 0))];
  },

  sweep(model, pick) {
    const leaves = pick([true, false]);
    const sweep = {
      txid: `sweep${model.sweeps.length}`,
      chain: "ethereum",
      asset: "USDT",
      amount: pick(AMOUNTS),
      leaves,
      state: "deep",
    };
    model.sweeps.push(sweep);
    const route = {
      txid: sweep.txid,
      from: pick([...CUSTOMERS, pick(model.invoices).address]),
      to: leaves ? "exchange" : "vault",
    };
    const steps = [announced(pick([route, { ...route, from: null }])), confirmed(decimal(sweep.amount), route)];
    if (pick([true, true, false])) return steps;
    sweep.state = "reversed";
    return [...steps, orphaned({ block: `${sweep.txid}block` })];
  },

  review(model, pick) {
    const review = pick(model.reviews);
    if (!review) return [];
    const { payment, reason, status } = review;
    const options = { of: { txid: payment.txid, reason, status }, amount: decimal(review.amount) };
    const action = status === "refund_due" ? "send" : pick(["credit", "credit", "refund", "refund", "dismiss"]);
    rules.resolve(model, review, action);
    return [action === "send" ? refunded(options) : resolved(action, options)];
  },
};

/** The references whose invoices have all closed unpaid. */
function freeReferences(model) {
  const isClosed = (invoice) => ["expired", "cancelled", "partially_paid"].includes(rules.statusOf(model, invoice));
  const taken = model.invoices.filter((each) => !isClosed(each)).map(({ reference }) => reference);
  return model.invoices.map(({ reference }) => reference).filter((reference) => !taken.includes(reference));
}

/** No earlier than the payer knew the address, and not so shortly before its next invoice that a clock's lag could explain it. */
function timeOfBlock(model, known, agoMs) {
  const time = Math.max(model.now - agoMs, known?.createdAt ?? START);
  const holderAt = (at) => known && rules.invoiceAt(model, known.address, at);
  return holderAt(time) === holderAt(time + ETHEREUM.slackMs) ? time : model.now;
}

function about({ txid, chain, asset, invoice, customer, block }) {
  return { txid, on: CHAINS[chain], asset, to: invoice?.address ?? customer, block };
}

function read(model, payment, depth, at) {
  if (depth > 0) payment.block = `${payment.txid}at${model.now}`;
  if (depth === 100) rules.confirm(model, payment);
  else rules.see(model, payment);
  return mined(decimal(payment.amount), { ...about(payment), depth, final: depth === 100, at });
}

const choice = fc.constantFrom("hold", "credit", "refund");
const OFTEN = ["order", "pay", "pay", "pay", "advance", "advance", "review", "review", "reorg"];

export const histories = fc.record({
  policy: fc.record({ toleranceBps: fc.constantFrom(0, 50), underpaid: choice, overpaid: choice, late: choice }),
  happenings: fc.array(
    fc.record({
      name: fc.constantFrom(...OFTEN, ...Object.keys(HAPPENINGS)),
      dice: fc.array(fc.noBias(fc.nat(839)), { minLength: 12, maxLength: 12 }),
    }),
    { maxLength: 80, size: "max" },
  ),
});

/** Plays a history to the model and to the fold, and calls `check` after each happening. Returns the scene. */
export function simulate({ policy, happenings }, check = () => {}) {
  const scene = newScene();
  const model = rules.newModel(policy);
  const since = START - HOUR;
  play(
    scene,
    settings(policy),
    registered("treasury", "vault", { since }),
    CUSTOMERS.map((name) => depositAddress(name, { since })),
  );

  for (const { name, dice } of [{ name: "order", dice: [1, 1, 0] }, ...happenings]) {
    // Time passes between happenings, and not within one.
    fold(scene.store, [append(scene, after(1000))]);
    model.now = scene.now;
    rules.settle(model);

    const rolls = dice.values();
    const pick = (choices) => choices[rolls.next().value % choices.length];
    for (const step of HAPPENINGS[name](model, pick)) fold(scene.store, [append(scene, step)]);
    rules.settle(model);
    check(scene, model);
  }
  return scene;
}
