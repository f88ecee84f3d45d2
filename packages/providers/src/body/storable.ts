import type { JsonObject } from "@hookledger/schemas";
import { UnreadableError } from "../source.ts";
import { isJsonObject } from "./json.ts";

const MAX_JSON_DEPTH = 32;

/** Puts U+FFFD in place of what Postgres refuses: NUL and lone surrogates. */
export function storableText(text: string): string {
  return text.includes("\0") || !text.isWellFormed() ? text.toWellFormed().replaceAll("\0", "\uFFFD") : text;
}

/** A provider's object, fit to be stored and shown. The record's raw bytes keep the original. */
export function storableObject(object: JsonObject): JsonObject {
  return storable(object, 1) as JsonObject;
}

/** The same, of these fields only. */
export function storableFields(object: JsonObject, keys: readonly string[]): JsonObject {
  return storableObject(Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key))));
}

function storable(value: unknown, depth: number): unknown {
  if (typeof value === "string") return storableText(value);
  if (typeof value !== "object" || value === null) return value;
  if (depth > MAX_JSON_DEPTH) throw new UnreadableError(`the body is nested more than ${MAX_JSON_DEPTH} levels deep`);
  if (!isJsonObject(value)) return (value as unknown[]).map((item) => storable(item, depth + 1));
  return Object.fromEntries(Object.keys(value).map((key) => [storableText(key), storable(value[key], depth + 1)]));
}
