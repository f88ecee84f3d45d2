import { poolOn, type SettingsRow } from "@hookledger/domain";
import type { StatusView } from "@hookledger/schemas";
import type { Queryable } from "../store/database.ts";
import { lastOf, readGapLimit } from "./sequences.ts";

/** The gap limit reads every address of a key, so an answer is kept for this many times as long as it took to get. */
const KEEP_FACTOR = 100;

type KeyStatus = StatusView["chains"][number]["xpub"];

/** Tells how a network's `xpub` stands, or null if it has none. */
export type KeyStatusReader = (settings: SettingsRow, network: string) => Promise<KeyStatus>;

export function keyStatusReader(db: Queryable): KeyStatusReader {
  const kept = new Map<string, { sequence: string; status: KeyStatus; until: number }>();

  return async (settings, network) => {
    const { sequence } = poolOn(settings, network);
    if (sequence === null) return null;
    const known = kept.get(network);
    if (known?.sequence === sequence && Date.now() < known.until) return known.status;

    const began = Date.now();
    const [last, gapLimit] = await Promise.all([lastOf(db, sequence), readGapLimit(db, network, sequence)]);
    if (!last) return null;
    const status = { fingerprint: last.derivation.fingerprint, last_path: last.derivation.path, gap_limit: gapLimit };
    kept.set(network, { sequence, status, until: began + KEEP_FACTOR * (Date.now() - began) });
    return status;
  };
}
