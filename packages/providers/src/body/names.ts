import { assetSymbol, reference } from "@hookledger/schemas";
import type { z } from "zod";
import { UnreadableError } from "../source.ts";
import { readText } from "./json.ts";

const PAY_URL = /^https?:\/\/[!-~]{1,2040}$/;

export function readWord(value: unknown): string | null {
  return readText(value)?.toLowerCase() ?? null;
}

/** An id or a reference is matched as it is, so it can't be mended the way that text for display is. */
export function readName(field: string, value: unknown, schema: z.ZodString): string {
  const name = readText(value);
  if (name === null) throw new UnreadableError(`${field}: is missing, or is not text`);
  const { error } = schema.safeParse(name);
  if (error) throw new UnreadableError(`${field}: ${error.issues[0]?.message}`);
  return name;
}

export function readReference(field: string, value: unknown): string | null {
  return (value ?? "") === "" ? null : readName(field, value, reference);
}

export function readCurrency(field: string, value: unknown): string {
  return readName(field, value, assetSymbol).toUpperCase();
}

export function readPayUrl(value: unknown): string | null {
  return typeof value === "string" && PAY_URL.test(value) ? value : null;
}
