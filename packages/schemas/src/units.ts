import { z } from "zod";
import { MAX_UNITS_DIGITS } from "./money.ts";

export const decimals = z.int().min(0).max(36);

/** Base units: a bigint in the program, and a string of digits in JSON. */
export const units = z.codec(z.string().regex(new RegExp(`^\\d{1,${MAX_UNITS_DIGITS}}$`)), z.bigint(), {
  decode: (digits) => BigInt(digits),
  encode: (value) => value.toString(),
});
