import { Books, EMPTY_CHECKPOINT } from "@hookledger/domain";
import { testPostgres } from "@hookledger/sandbox/testing";
import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { WRITER_OPTIONS } from "../fold/decide-batch.ts";
import { openDatabase } from "./database.ts";
import { loadWanted } from "./load.ts";
import { migrate } from "./migrate.ts";

const USED = 100_000;

test("drawing from a pool reads no used address, whether of that chain or of another", async () => {
  const server = await testPostgres();
  const database = openDatabase({ url: server.url }, WRITER_OPTIONS);
  onTestFinished(() => database.close().then(() => server.stop()));
  await migrate(database);
  const { db } = database;
  await db.execute(sql`
    insert into addresses (id, environment, address, kind, networks, free_at, created_at, ordinal, position)
    select 'evm/live/' || n, 'live', 'a' || n, 'pool', '{"eip155:1": {}}',
      to_timestamp(case when n <= ${USED}::int then 1e9 + n else 0 end), now(), n, n
    from generate_series(1, ${USED + 3}::int) as n`);
  await db.execute(sql`analyze addresses`);

  async function draw(network) {
    const rowsRead = async () =>
      (
        await db.execute(sql`
        select (seq_tup_read + idx_tup_fetch)::int as rows from pg_stat_xact_user_tables where relname = 'addresses'`)
      )[0].rows;
    const [books, pool] = [new Books(EMPTY_CHECKPOINT), { network, sequence: null, reuseAfterMs: null }];
    books.wantPool(pool, 500);
    // Postgres adds a session's counts to its totals only between transactions. There is one connection.
    await db.execute(sql`begin`);
    const before = await rowsRead();
    await loadWanted(db, books, books.takeWanted());
    const rows = (await rowsRead()) - before;
    await db.execute(sql`commit`);
    return { address: books.firstInPool(pool)?.address, rows };
  }
  expect(await draw("eip155:1")).toEqual({ address: `a${USED + 1}`, rows: 3 });
  expect(await draw("eip155:56")).toEqual({ address: undefined, rows: 3 });
});
