import { MAX_INSTANT_MS } from "@hookledger/schemas";
import { readText } from "./json.ts";

const UNIX_SECONDS = /^\d{10}(\.\d+)?$/;
const UNIX_MS = /^\d{13}$/;
const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d(?:\.\d+)?)(Z|[+-]\d\d:?\d\d)?$/;

/** No coin is older. An earlier date is a serialiser's way to say "never". */
const MIN_TIME_MS = Date.UTC(2009, 0, 1);

/** Reads Unix seconds or milliseconds, or an ISO 8601 time (in UTC if it has no zone). Null for anything else. */
export function readTime(value: unknown): number | null {
  const ms = toMs(readText(value) ?? "");
  return ms >= MIN_TIME_MS && ms <= MAX_INSTANT_MS ? ms : null;
}

function toMs(text: string): number {
  if (UNIX_SECONDS.test(text)) return Math.round(Number(text) * 1000);
  if (UNIX_MS.test(text)) return Number(text);
  const match = DATE_TIME.exec(text);
  return match ? Date.parse(`${match[1]}T${match[2]}${match[3] ?? "Z"}`) : Number.NaN;
}
