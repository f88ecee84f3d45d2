import { z } from "zod";
import { MAX_UNITS_DIGITS } from "./money.ts";

export const decimals = z.int().min(0).max(36);

const DIGITS = new RegExp(`^\\d{1,${MAX_UNITS_DIGITS}}$`);

/** Base units: a bigint in the program, and a string of digits in JSON. Either is read, so one schema checks both. */
export const units = z
  .custom<string | bigint>(
    (value) => (typeof value === "string" || typeof value === "bigint") && DIGITS.test(String(value)),
    `must be 1 to ${MAX_UNITS_DIGITS} digits`,
  )
  .transform(BigInt);
