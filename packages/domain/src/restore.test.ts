import fc from "fast-check";
import { expect, test } from "vitest";
import { newScene, play, summarize } from "./testing/scene.fixture.ts";
import {
  after,
  announced,
  confirmed,
  DAY,
  deepened,
  depositAddress,
  expiry,
  hosted,
  imported,
  invoice,
  mined,
  orphaned,
  registered,
  resolved,
  START,
  settings,
} from "./testing/steps.fixture.ts";
import { eventsOf, replay, rowsOf } from "./testing/store.fixture.ts";
import { histories, simulate } from "./testing/world.fixture.ts";

const RUNS = { seed: Number(process.env.SIMULATION_SEED ?? 1), numRuns: Number(process.env.SIMULATION_RUNS ?? 250) };

/** The books of a backup that ends after `length` records, imported a day after the scene's last one. */
function importBackup(scene, length) {
  const log = scene.log.slice(0, length);
  const restored = { ...scene, log, store: replay(log), now: scene.now + DAY };
  play(restored, imported, settings());
  return restored;
}

const idsOf = ({ store }, type) => eventsOf(store).flatMap((event) => (event.type === type ? event.id : []));

test("a payment that is found again by another route has the same event ids, and a second confirmation a new one", () => {
  const scene = newScene();
  play(scene, invoice());
  const length = scene.log.length;
  play(scene, announced(), mined("100"), deepened());
  const restored = importBackup(scene, length);
  play(restored, after(0), confirmed("100", { at: START + 3000 }));
  for (const type of ["payment.confirmed", "invoice.paid"]) expect(idsOf(restored, type)).toEqual(idsOf(scene, type));

  play(restored, orphaned(), confirmed("100", { block: "other", at: START + 3000 }));
  expect(new Set(idsOf(restored, "payment.confirmed")).size).toBe(2);
});

test("after a backup of version 1 of the rules, money from the lost time is held, and later money is credited", () => {
  const scene = newScene(undefined, { rules: 1 });
  play(scene, depositAddress("ada"), mined("5", { to: "ada" }));
  const restored = importBackup(scene, scene.log.length);
  play(
    restored,
    deepened(),
    confirmed("6", { to: "ada", txid: "lost", at: START + DAY / 2 }),
    confirmed("7", { to: "ada", txid: "new" }),
  );
  expect(summarize(restored).payments).toEqual(["held 5 maybe_announced", "held 6 maybe_announced", "confirmed 7"]);
  play(restored, resolved("credit"));
  expect(summarize(restored).balances).toMatchObject({ "customer:ada": "13", suspense: "5" });
});

test.each([
  [START + DAY / 2, "held 100 maybe_announced"],
  [null, "held 100 maybe_announced"],
  [START + 2 * DAY, "confirmed 100"],
])("after such a backup, a hosted invoice that was paid at %s is %s, however often that is told", (paidAt, payment) => {
  const restored = importBackup(newScene(undefined, { rules: 1 }), 1);
  restored.now += DAY;
  play(restored, hosted("paid", { paidAt }), hosted("paid", { paidAt }));
  expect(summarize(restored).payments).toEqual([payment]);
});

test("a customer's address, which a lost invoice may have had, goes to none that is made after the import", () => {
  const adas = (id) => invoice("100", { id, address: null, customer: "ada" });
  const scene = newScene();
  play(scene, registered("pool", "till"), adas("kept"), confirmed("100"));
  const restored = importBackup(scene, scene.log.length);
  play(restored, registered("pool", "new"), adas("fresh"), confirmed("100", { txid: "forLost" }));
  expect(summarize(restored)).toMatchObject({ invoices: ["paid", "open"], reviews: ["open extra 100"] });

  play(restored, expiry, adas("next"));
  expect(summarize(restored).addresses).toEqual(["till", "new", "new"]);
});

test.each([
  ["credit", "confirmed 100"],
  ["refund", "held 100 late"],
])(
  "policy.late: %s leaves alone money that may be for a lost invoice, and applies to later invoices",
  (late, later) => {
    const scene = newScene(undefined, { late });
    play(scene, invoice("100", { customer: "ada" }), expiry);
    const madeAt = scene.now + 1000;
    const restored = importBackup(scene, scene.log.length);
    play(restored, settings({ late }), confirmed("100", { at: madeAt }));
    expect(summarize(restored)).toMatchObject({ invoices: ["expired"], reviews: ["open late 100"] });

    play(
      restored,
      invoice("100", { id: "next", address: "new" }),
      expiry,
      confirmed("100", { txid: "new", to: "new" }),
    );
    expect(summarize(restored).payments).toEqual(["held 100 late", later]);
    expect(summarize(restored).reviews.slice(1)).toEqual(late === "refund" ? ["refund_due late 100"] : []);
  },
);

test("an invoice that was paid in two parts in the lost time is paid again, though policy refunds a shortfall", () => {
  const scene = newScene(undefined, { underpaid: "refund" });
  play(scene, invoice());
  const restored = importBackup(scene, scene.log.length);
  const part = (amount) => confirmed(amount, { txid: amount, at: scene.now + 1000 });
  play(restored, settings({ underpaid: "refund" }), part("60"), part("40"));
  expect(summarize(restored)).toMatchObject({ invoices: ["paid"], reviews: ["withdrawn underpaid 60"] });
});

/** All that the chain shows in the end, as a scan tells it: no announcement, and no state in between. */
function findAgain(restored, { store }) {
  const blocks = store.tables.blocks;
  const steps = [
    ...rowsOf(store, "blocks").flatMap(({ network, hash, orphaned }) =>
      orphaned ? { type: "block.orphaned", network, hash } : [],
    ),
    ...rowsOf(store, "transactions").flatMap(({ network, txid, blockHash, reading }) =>
      blockHash
        ? { type: "transaction.read", network, txid, reading, block: blocks.get(`${network}/${blockHash}`) }
        : [],
    ),
  ];
  play(
    restored,
    steps.map((fact) => () => fact),
  );
}

/** By payment: how often a subscriber that applies each event id once has it credited. */
function timesCredited(...scenes) {
  const heard = new Map(
    scenes
      .flatMap(({ store }) => eventsOf(store))
      .map((event) => [event.id, event])
      .reverse(),
  );
  const times = {};
  for (const { type, data } of heard.values()) {
    const sign = { "payment.confirmed": 1, "payment.reversed": -1 }[type];
    if (sign && data.amount_credited !== "0") times[data.id] = (times[data.id] ?? 0) + sign;
  }
  return times;
}

test("whatever happened after a backup, a subscriber that outlives its import credits no payment twice", () => {
  let foundAgain = 0;
  const property = fc.property(histories, fc.nat(), (history, dice) => {
    const scene = simulate(history);
    const restored = importBackup(scene, 6 + (dice % (scene.log.length - 5)));
    const before = idsOf(restored, "payment.confirmed").length;
    findAgain(restored, scene);
    foundAgain += idsOf(restored, "payment.confirmed").length - before;

    const times = timesCredited(scene, restored);
    expect(Object.values(times).filter((count) => count !== 0 && count !== 1)).toEqual([]);
    for (const { id, status, kind } of rowsOf(restored.store, "payments"))
      if (status === "confirmed" && kind === "deposit") expect(times[id]).toBe(1);
  });
  fc.assert(property, RUNS);
  expect(foundAgain, "the histories are varied enough").toBeGreaterThan(RUNS.numRuns / 2);
}, 600_000);
