import { describe, expect, test } from "vitest";
import { prepareGolden } from "./golden-deployment.fixture.ts";
import { listGoldens } from "./golden-files.fixture.ts";
import { expectHistoryKept, expectRowsKept } from "./kept-books.fixture.ts";

// A release's books are made again from just one of the things that it stored. If a change of the rules fails here, it
// would alter users' past: make it take effect from a settings record on.

async function expectSameBooks(shop) {
  await shop.start(["ledger"]);
  await expectHistoryKept(shop, shop.golden);
  await expectRowsKept(shop, shop.golden);
}

describe.each(listGoldens())("%s", (name) => {
  test("an empty database is rebuilt from the release's streams", async () => {
    await expectSameBooks(await prepareGolden(name, { stores: ["LOG", "EVENTS"] }));
  });

  test("an empty NATS is restored from the release's database", async () => {
    const shop = await prepareGolden(name, { stores: ["database"] });
    expect(await shop.run("restore")).toMatchObject({ code: 0 });
    await expectSameBooks(shop);
  });

  test("the release's backup is imported into empty stores", async () => {
    const shop = await prepareGolden(name, { stores: [] });
    expect(await shop.run("log", "import", shop.golden.backup)).toMatchObject({ code: 0 });
    await expectSameBooks(shop);
  });
});
