import { z } from "zod";

/** Text that every store can keep as it is: Postgres refuses NUL, and UTF-8 has no lone surrogates. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .min(1)
    .max(maxLength)
    .refine((value) => !value.includes("\0") && value.isWellFormed(), "must not hold NUL or a lone surrogate");
}

/** The name of a source, chain, token or endpoint. It is safe in a URL, a subject and an account. */
export const name = z.string().regex(/^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$/, "must be 1 to 64 letters, digits, '-' or '_'");

export const reference = text(255);

export const assetSymbol = z
  .string()
  .regex(/^[A-Za-z0-9][A-Za-z0-9._-]{0,23}$/, "must be 1 to 24 letters, digits, '.', '-' or '_'");

export const MAX_INSTANT_MS = Date.UTC(9000, 0, 1);

/** Milliseconds since 1970. */
export const instant = z.int().min(0).max(MAX_INSTANT_MS);

export const environment = z.enum(["live", "test"]);
export type Environment = z.infer<typeof environment>;

export const jsonObject = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof jsonObject>;

/** One line that names each key at fault. It never repeats a value, which may be a secret. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .flatMap(withinUnion)
    .slice(0, 10)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

type Issue = Pick<z.core.$ZodIssue, "path" | "message">;

/** A union's own issue names no key. Of the forms that have the input's type, the nearest says what is wrong. */
function withinUnion(issue: z.core.$ZodIssue): Issue[] {
  if (issue.code !== "invalid_union") return [issue];
  const [nearest] = issue.errors
    .filter((issues) =>
      issues.some(({ path, code }) => path.length > 0 || code === "unrecognized_keys" || code === "too_big"),
    )
    .sort((a, b) => a.length - b.length);
  return (
    nearest?.flatMap(withinUnion).map(({ path, message }) => ({ path: [...issue.path, ...path], message })) ?? [issue]
  );
}
