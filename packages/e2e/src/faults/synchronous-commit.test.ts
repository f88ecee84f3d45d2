import { expect, onTestFinished, test } from "vitest";
import { prepareHostedShop } from "../rig/hosted-shop.fixture.ts";

test("the writer's commits wait for the disk, though the database and the URL say otherwise", async () => {
  const shop = await prepareHostedShop();
  onTestFinished(() => shop.stop());
  const [{ name }] = await shop.sql`select current_database() as name`;
  await shop.sql`alter database ${shop.sql(name)} set synchronous_commit = off`;
  await shop.start(["ledger"], { env: { DATABASE_URL: `${shop.database.url}&synchronous_commit=off` } });
  await shop.settled();
  await shop.sql`alter table records add column committed_with text`;
  await shop.sql`alter table records alter committed_with set default current_setting('synchronous_commit')`;

  await shop.client.addresses.register({ chain: "ethereum", kind: "treasury", address: `0x${"7".repeat(40)}` });
  const [last] = await shop.sql`select committed_with from records order by position desc limit 1`;
  expect(last.committed_with).toBe("on");
});
