import { expect, onTestFinished, test } from "vitest";
import { expectCreditedOnce } from "./rig/books.fixture.ts";
import { paidEvent, prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

async function prepare(sections) {
  const shop = await prepareHostedShop(sections);
  onTestFinished(shop.stop);
  const ledger = await shop.start(["ledger"]);
  await shop.start(["ingress"]);
  return { ...shop, ledger, send: async (event) => (await shop.snapex.send(event)).status };
}

test("by default a 200 waits for Postgres, a duplicate's too, and the record that got 503 stays", async () => {
  const shop = await prepare();
  const [early, late] = [paidEvent("early"), paidEvent("late")];
  expect(await shop.send(early)).toBe(200);
  expect(await shop.sql`select from journal where reference = 'early'`).toHaveLength(1);
  expect(await shop.send(early)).toBe(200);

  await shop.database.kill();
  expect(await Promise.all([late, late].map(shop.send))).toEqual([503, 503]);
  expect(await shop.send(late)).toBe(503);
  await expect.poll(async () => (await fetch(`${shop.urls.ingress}/readyz`)).status).toBe(503);

  await shop.database.start();
  await expectCreditedOnce(shop, ["early", "late"]);
  expect(await shop.send(late)).toBe(200);
  await expect.poll(async () => (await fetch(`${shop.urls.ingress}/readyz`)).status).toBe(200);
});

test("a NATS that is known to sync needs no ledger for a 200", async () => {
  const shop = await prepare({ nats: { synced: true } });
  await shop.ledger.stop();
  const event = paidEvent("alone");
  expect([await shop.send(event), await shop.send(event)]).toEqual([200, 200]);
});
