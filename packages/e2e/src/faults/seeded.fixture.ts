import { createHash } from "node:crypto";

/** A seed fixes the amounts, the repeats and the order of kills. How they interleave is up to the machine. */
export const SEED = process.env.FAULT_SEED ?? "1";

/** Returns a function that gives whole numbers below its argument. Each name has a series of its own. */
export function seeded(...names) {
  let drawn = 0;
  return (below) => createHash("md5").update(`${SEED} ${names} ${drawn++}`).digest().readUInt32BE() % below;
}
