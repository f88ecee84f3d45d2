import type { Books } from "./books.ts";
import type { Rows } from "./rows.ts";

type Versioned = "invoices" | "payments" | "transfers" | "reviews";

/** Compares lists and objects by identity: a row that keeps one keeps the very same. */
export function sameFields<Row extends object>(a: Row, b: Row): boolean {
  for (const key in b) if (a[key] !== b[key]) return false;
  return true;
}

/**
 * Stores a row under its next version, unless nothing in it has changed. Version 0 marks a row that is new.
 * Returns the row as stored, and the one that it replaced.
 */
export function revise<Name extends Versioned>(
  books: Books,
  table: Name,
  row: Rows[Name],
): { saved: Rows[Name]; previous: Rows[Name] | null } {
  const previous = row.version === 0 ? null : books.require(table, row.id);
  if (previous && previous.version !== row.version) throw new Error(`${row.id} was changed behind this change`);
  if (previous && sameFields(previous, row)) return { saved: previous, previous };
  const saved = { ...row, version: row.version + 1 };
  books.put(table, saved);
  return { saved, previous };
}
