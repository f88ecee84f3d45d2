import type { Entry } from "../books/rows.ts";
import { assetIdOf } from "./balances.ts";

/** The journal is cut into stretches of this many entries, so that a sum over it reads few rows however busy the shop. */
export const STRETCH_ENTRIES = 1024;

/** What one stretch of the journal has booked of one asset to one account. */
export interface Turnover {
  account: string;
  assetId: string;
  stretch: number;
  /** Not the times of its first and last entries: the clocks that stamp records may differ. */
  earliestAt: number;
  latestAt: number;
  debits: bigint;
  credits: bigint;
}

export function turnoversOf(entries: Entry[]): Turnover[] {
  const turnovers = new Map<string, Turnover>();
  for (const entry of entries) {
    const [assetId, stretch] = [assetIdOf(entry), Math.floor(entry.number / STRETCH_ENTRIES)];
    const add = (account: string, debits: bigint, credits: bigint): void => {
      const key = `${stretch} ${assetId} ${account}`;
      const before = turnovers.get(key);
      turnovers.set(key, {
        account,
        assetId,
        stretch,
        earliestAt: Math.min(entry.at, before?.earliestAt ?? Infinity),
        latestAt: Math.max(entry.at, before?.latestAt ?? 0),
        debits: debits + (before?.debits ?? 0n),
        credits: credits + (before?.credits ?? 0n),
      });
    };
    add(entry.debit, entry.units, 0n);
    add(entry.credit, 0n, entry.units);
  }
  return [...turnovers.values()];
}
