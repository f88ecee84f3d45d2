import { appendRecord, askLedger, type Bus, createRecord } from "@hookledger/runtime";
import { MAX_QUERY_ROWS } from "@hookledger/schemas";

/** A scope's memos, to be changed in place and then saved. */
export interface Memos {
  values: Map<string, string>;
  /** Appends what has changed, if anything has. */
  save(): Promise<void>;
}

export async function loadMemos(bus: Bus, scope: string): Promise<Memos> {
  const saved = new Map<string, string>();
  let page = await askLedger(bus, "memos", { scope, after: null });
  while (page.rows.length > 0) {
    for (const { key, value } of page.rows) saved.set(key, value);
    page = await askLedger(bus, "memos", { scope, after: page.cursor });
  }
  const values = new Map(saved);

  return {
    values,
    async save() {
      const changed = [...new Set([...saved.keys(), ...values.keys()])]
        .filter((key) => saved.get(key) !== values.get(key))
        .map((key) => ({ key, value: values.get(key) ?? null }));
      while (changed.length > 0) {
        const memos = changed.splice(0, MAX_QUERY_ROWS);
        const origin = { kind: "service", service: "reconciler" } as const;
        await appendRecord(bus, createRecord(origin, [{ type: "memos.written", scope, memos }]));
        for (const { key, value } of memos) {
          if (value === null) saved.delete(key);
          else saved.set(key, value);
        }
      }
    },
  };
}
