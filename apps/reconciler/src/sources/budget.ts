export type Purpose = "find" | "upkeep";
export type Use = Record<Purpose, number>;

/** This much of a month's budget is there from its first moment. The rest comes evenly. */
const OPENING_SHARE = 0.05;
/** The most that each may take. So finding payments is always left a half, and upkeep a fifth. */
const MAX_SHARE: Use = { find: 0.8, upkeep: 0.5 };

/** The calendar month in UTC, as `2027-01`. */
export function monthOf(now: number): string {
  return new Date(now).toISOString().slice(0, 7);
}

/** When one more request fits the month's budget: `now`, or later. */
export function affordableAt(budget: number, use: Use, purpose: Purpose, now: number): number {
  const start = Date.parse(monthOf(now));
  const end = new Date(start).setUTCMonth(new Date(start).getUTCMonth() + 1);
  const needed = Math.max(use.find + use.upkeep + 1, (use[purpose] + 1) / MAX_SHARE[purpose]) / budget;
  const elapsed = (needed - OPENING_SHARE) / (1 - OPENING_SHARE);
  return Math.max(now, Math.min(end, Math.ceil(start + elapsed * (end - start))));
}
