import type { z } from "zod";
import * as stored from "./stored/values.ts";

export type { Environment, JsonObject } from "./stored/values.ts";

// What requests and the configuration may hold. Each starts as the widest value that can be stored. Narrow one here, as
// in `stored.reference.max(100)`, and records that hold the wider value stay readable.

export const text = stored.text;
export const name = stored.name;
export const assetSymbol = stored.assetSymbol;
export const reference = stored.reference;
export const entityId = stored.entityId;
export const note = stored.note;
export const account = stored.account;
export const instant = stored.instant;
export const environment = stored.environment;
export const jsonObject = stored.jsonObject;
export const decimals = stored.decimals;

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
