import type { Spotted } from "@hookledger/chains";
import { appendRecord, type Bus, createRecord } from "@hookledger/runtime";
import type { Fact } from "@hookledger/schemas";

const MAX_FACTS_PER_RECORD = 500;
/** One that is forgotten and found again costs one more look at its transaction. */
const MAX_REMEMBERED_FINDINGS = 100_000;
/** Block times are whole seconds. */
const TIME_GRAIN_MS = 999;

export interface Telling {
  timeOf(height: number): Promise<number>;
  /** The books may have read the transaction before the address was theirs, so it must be read again. */
  isLookBack: boolean;
}

/** Resolves once all that touches our addresses is in the log. */
export type Tell = (spotted: Iterable<Spotted>, telling: Telling) => Promise<void>;

/** `watched` holds the time from which each address counts. Overlapping scans tell nothing twice. */
export function createTeller(bus: Bus, network: string, watched: ReadonlyMap<string, number>): Tell {
  const told = new Set<string>();
  const countsFrom = (address: string | null): number => watched.get(address ?? "") ?? Number.POSITIVE_INFINITY;

  return async (spotted, { timeOf, isLookBack }) => {
    const ours = [...spotted].filter(({ from, to }) => watched.has(from ?? "") || watched.has(to ?? ""));
    const news = new Map<string, Fact>();
    for (const { txid, height, time, from, to, contract } of ours.sort((one, other) => one.height - other.height)) {
      const key = `${txid} ${height} ${contract} ${[from, to].map((address) => (watched.has(address ?? "") ? address : ""))}`;
      if (told.has(key) || news.has(key)) continue;
      const madeAt = (time ?? (await timeOf(height))) + TIME_GRAIN_MS;
      if (madeAt < Math.min(countsFrom(from), countsFrom(to))) continue;
      const isIncoming = to !== null && !watched.has(from ?? "");
      const claim = isIncoming && !isLookBack ? { from, to, contract, tokenId: null } : null;
      news.set(key, { type: "transaction.announced", network, txid, claim });
    }

    for (const waiting = [...news]; waiting.length > 0; ) {
      const batch = new Map(waiting.splice(0, MAX_FACTS_PER_RECORD));
      await appendRecord(bus, createRecord({ kind: "service", service: "reconciler" }, [...batch.values()]));
      for (const key of batch.keys()) told.add(key);
    }
    for (const oldest of told) {
      if (told.size <= MAX_REMEMBERED_FINDINGS) break;
      told.delete(oldest);
    }
  };
}
