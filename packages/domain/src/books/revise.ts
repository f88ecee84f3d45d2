import type { Books } from "./books.ts";
import type { Rows, Versioned } from "./rows.ts";

type VersionedTable = "invoices" | "payments" | "transfers" | "reviews";

/** Compares lists and objects by identity: a row that keeps one keeps the very same. */
export function sameFields<Row extends object>(a: Row, b: Row): boolean {
  for (const key in b) if (a[key] !== b[key]) return false;
  return true;
}

/**
 * Stores a row under its next version, unless nothing in it has changed. Version 0 marks a row that is new.
 * Returns the row as stored, and the one that it replaced.
 */
export function revise<Name extends VersionedTable>(
  books: Books,
  table: Name,
  row: Rows[Name],
): { saved: Rows[Name]; previous: Rows[Name] | null } {
  const previous = row.version === 0 ? null : books.require(table, row.id);
  if (previous && previous.version !== row.version) throw new Error(`${row.id} was changed behind this change`);
  if (previous && sameFields(previous, row)) return { saved: previous, previous };
  const saved = nextVersion(books, row);
  books.put(table, saved);
  return { saved, previous };
}

export function nextVersion<Row extends Versioned>({ checkpoint: { position } }: Books, row: Row): Row {
  return {
    ...row,
    version: row.version + 1,
    trail: row.trail.at(-1) === position ? row.trail : [...row.trail, position],
  };
}
