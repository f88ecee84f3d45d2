import { expect, test } from "vitest";
import { eventually } from "../rig/deployment.fixture.ts";
import { withSlowRuleOn } from "../rig/planted-bug.fixture.ts";
import { startFleet } from "./fleet.fixture.ts";

/** Well over the 5 s of silence after which a standby takes the lock. */
const BATCH_MS = 9000;
const MAX_TAKEOVER_MS = 10_000;

/** Two ledgers, of which the writer has just begun a batch that takes either of them long. */
async function inSlowBatch() {
  const fleet = await startFleet({ services: ["ledger"], ledgerEnv: withSlowRuleOn("slow", BATCH_MS) });
  const writer = await fleet.writer();
  const standby = fleet.of("ledger").find((ledger) => ledger !== writer);
  const body = { reference: "slow", chain: "ethereum", asset: "USDT", amount: "1", address: fleet.anvil.newAddress() };
  // Only the record matters here, and the answer may never come.
  fleet.call("POST", "/v1/invoices", { body }).catch(() => {});
  await expect.poll(writer.process.output).toContain("a slow rule");
  const expectCommitted = () =>
    eventually(
      async () => expect(await fleet.sql`select reference from invoices`).toEqual([{ reference: "slow" }]),
      30_000,
    );
  return { fleet, writer, standby, expectCommitted };
}

test("a writer keeps the lock through a batch of any length", { timeout: 120_000 }, async () => {
  const { standby, expectCommitted } = await inSlowBatch();
  await expectCommitted();
  expect(standby.becameWriterAt()).toBe(0);
});

test("a writer that freezes in a long batch is replaced all the same", { timeout: 120_000 }, async () => {
  const { fleet, writer, standby, expectCommitted } = await inSlowBatch();
  await expect
    .poll(
      () =>
        fleet.sql`select from pg_stat_activity where datname = current_database() and application_name like '%is busy'`,
    )
    .toHaveLength(1);
  writer.process.signal("SIGSTOP");
  const frozenAt = Date.now();
  await expectCommitted();
  writer.process.signal("SIGCONT");
  expect(standby.becameWriterAt()).toBeGreaterThan(frozenAt);
  expect(standby.becameWriterAt()).toBeLessThan(frozenAt + MAX_TAKEOVER_MS);
});
