import { join } from "node:path";
import { freePort } from "@hookledger/sandbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { prepareGolden } from "./golden/golden-deployment.fixture.ts";
import { booksOf, expectCreditedOnce, payMany } from "./rig/books.fixture.ts";
import { run } from "./rig/command.fixture.ts";
import { prepareHostedShop } from "./rig/hosted-shop.fixture.ts";

async function openShop(sections) {
  const shop = await prepareHostedShop(sections);
  onTestFinished(shop.stop);
  return { ...shop, service: await shop.start() };
}

/** Runs a command on this shop's NATS, with another file and database. */
async function runBeside(shop, args, { sections = {}, DATABASE_URL = undefined } = {}) {
  const at = { ingress: await freePort(), api: await freePort() };
  const file = await shop.configure(
    { policy: { late: "credit" }, ...sections },
    { file: join(shop.dir, "other.yaml"), at },
  );
  const env = { ...shop.env, DATABASE_URL: DATABASE_URL ?? (await shop.database.createDatabase()) };
  return run([...args, "--config", file], { env });
}

const refused = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });

test("another shop's deployment on the same NATS is refused with the cause, and the first goes on", async () => {
  const [shop, other] = await Promise.all([openShop(), openShop()]);
  const paid = await payMany(shop, "early", 2);
  await other.service.stop();
  const { books } = await shop.settled();
  const named = { sections: { books: { id: "other" } } };
  const usedDatabase = { DATABASE_URL: other.database.url };

  expect(await runBeside(shop, ["start"])).toMatchObject(refused("a ledger with another database is running"));
  expect(await runBeside(shop, ["start"], named)).toMatchObject(refused(`the log is of the books ${books.id}`));
  expect(await runBeside(shop, ["start", "ingress"], named)).toMatchObject(refused(`keeps the books ${books.id}`));
  for (const command of ["start", "restore"])
    expect(await runBeside(shop, [command], usedDatabase)).toMatchObject(refused("and the database of the books"));

  await expectCreditedOnce(shop, [...paid, ...(await payMany(shop, "late", 2))]);
  expect(await shop.sql`select from records where encode(payload, 'escape') like '%settings.changed%'`).toHaveLength(1);
  expect((await shop.client.status()).alerts).toEqual([]);
});

test.each([[{}], [{ books: { id: "mine" } }]])(
  "with %j, a lost database needs no operator, and the books keep their id",
  async (sections) => {
    const shop = await openShop(sections);
    await payMany(shop, "early", 2);
    const [before, { books }] = [await booksOf(shop), await shop.settled()];
    expect(books).toEqual({ id: sections.books?.id ?? expect.stringMatching(/^books_/), rules: 2 });
    await shop.service.stop("SIGKILL");
    await shop.sql`drop schema hookledger cascade`;

    const at = { ingress: await freePort(), api: await freePort() };
    const file = await shop.configure(shop.config, { file: join(shop.dir, "second.yaml"), at });
    await Promise.all([shop.start(), shop.start(["ledger"], { file })]);
    expect([await booksOf(shop), (await shop.settled()).books]).toEqual([before, books]);
  },
);

test("a log from before ids is stamped by the ledger that has its books, and by no new deployment", async () => {
  const shop = await prepareGolden("0.1.0/hosted-shop");
  const sections = { books: { id: "other" } };
  expect(await runBeside(shop, ["start"], { sections })).toMatchObject(refused("books that have no id"));
  await shop.configure({ ...shop.golden.config, books: { id: "mine" } });
  await shop.start(["ledger"]);
  await expect.poll(async () => (await shop.settled()).books).toEqual({ id: "mine", rules: 2 });
});
