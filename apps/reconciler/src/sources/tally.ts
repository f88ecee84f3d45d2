import { randomId } from "@hookledger/crypto";
import { type Bus, writeMemos } from "@hookledger/runtime";
import { monthOf, type Purpose, type Use } from "./budget.ts";
import { loadMemos } from "./memos.ts";

/** A month's requests of one account, by every instance that has run in it. */
export interface Tally {
  use(): Use;
  count(purpose: Purpose): void;
  unsaved(): number;
  /** Saves this instance's count. That needs only the log, so it works while the ledger is away. */
  save(): Promise<void>;
  /** Learns the other instances' counts, and forgets past months. */
  load(): Promise<void>;
}

/** Each instance has a memo of its own, so that none overwrites another's count. */
export function createTally(bus: Bus, scope: string): Tally {
  const instance = randomId("run");
  const blank = (): { month: string; own: Use; others: Use; saved: number } => ({
    month: monthOf(Date.now()),
    own: { find: 0, upkeep: 0 },
    others: { find: 0, upkeep: 0 },
    saved: 0,
  });
  let latest = blank();

  function current(): typeof latest {
    if (latest.month !== monthOf(Date.now())) latest = blank();
    return latest;
  }

  return {
    use: () => add(current().own, current().others),
    count: (purpose) => void current().own[purpose]++,
    unsaved: () => total(current().own) - current().saved,
    async save() {
      const state = current();
      const counted = total(state.own);
      await writeMemos(bus, "reconciler", scope, [
        { key: `${state.month}/${instance}`, value: JSON.stringify(state.own) },
      ]);
      state.saved = counted;
    },
    async load() {
      const { values, save } = await loadMemos(bus, scope);
      const state = current();
      const ownKey = `${state.month}/${instance}`;
      state.others = blank().others;
      for (const [key, value] of values) {
        if (key < state.month) values.delete(key);
        else if (key !== ownKey && key.startsWith(state.month)) state.others = add(state.others, JSON.parse(value));
      }
      await save();
    },
  };
}

export function total({ find, upkeep }: Use): number {
  return find + upkeep;
}

function add(one: Use, other: Use): Use {
  return { find: one.find + other.find, upkeep: one.upkeep + other.upkeep };
}
