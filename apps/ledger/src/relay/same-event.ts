/**
 * Whether two bodies are of one event, as two versions of Hookledger may write it. A later version adds fields to
 * `data` and never changes one, so the two must agree in id, subject, sequence and every field of the earlier one.
 */
export function isSameEvent(one: string, other: string): boolean {
  if (one === other) return true;
  try {
    const [earlier, later] = [one, other].sort((a, b) => a.length - b.length).map((body) => JSON.parse(body));
    return ["id", "subject", "sequence"].every((field) => earlier[field] === later[field]) && isWithin(earlier, later);
  } catch {
    // Anyone with the rights may have published anything to the stream.
    return false;
  }
}

function isWithin(earlier: unknown, later: unknown): boolean {
  if (!isObject(earlier) || !isObject(later)) return earlier === later;
  if (Array.isArray(earlier) && earlier.length !== later.length) return false;
  return Object.entries(earlier).every(([field, value]) => isWithin(value, later[field]));
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
