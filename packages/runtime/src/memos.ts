import type { FactOf } from "@hookledger/schemas";
import type { Bus } from "./bus.ts";
import { askLedger } from "./ledger-queries.ts";
import { appendRecord, createRecord } from "./log.ts";

/** All of a scope's memos, as the books have them. */
export async function readMemos(bus: Bus, scope: string): Promise<Map<string, string>> {
  const memos = new Map<string, string>();
  let page = await askLedger(bus, "memos", { scope, after: null });
  while (page.rows.length > 0) {
    for (const { key, value } of page.rows) memos.set(key, value);
    page = await askLedger(bus, "memos", { scope, after: page.cursor });
  }
  return memos;
}

export async function writeMemos(
  bus: Bus,
  service: string,
  scope: string,
  memos: FactOf<"memos.written">["memos"],
): Promise<void> {
  await appendRecord(bus, createRecord({ kind: "service", service }, [{ type: "memos.written", scope, memos }]));
}
