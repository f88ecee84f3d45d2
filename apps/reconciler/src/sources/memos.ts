import { type Bus, readMemos, writeMemos } from "@hookledger/runtime";
import { MAX_QUERY_ROWS } from "@hookledger/schemas";

/** A scope's memos, to be changed in place and then saved. */
export interface Memos {
  values: Map<string, string>;
  /** Appends what has changed, if anything has. */
  save(): Promise<void>;
}

export async function loadMemos(bus: Bus, scope: string): Promise<Memos> {
  const saved = await readMemos(bus, scope);
  const values = new Map(saved);

  return {
    values,
    async save() {
      const changed = [...new Set([...saved.keys(), ...values.keys()])]
        .filter((key) => saved.get(key) !== values.get(key))
        .map((key) => ({ key, value: values.get(key) ?? null }));
      while (changed.length > 0) {
        const memos = changed.splice(0, MAX_QUERY_ROWS);
        await writeMemos(bus, "reconciler", scope, memos);
        for (const { key, value } of memos) {
          if (value === null) saved.delete(key);
          else saved.set(key, value);
        }
      }
    },
  };
}
