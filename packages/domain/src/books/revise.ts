import type { Books } from "./books.ts";
import type { Revision, Rows, VersionedTable } from "./rows.ts";
import { countsEvents } from "./rules-version.ts";
import { settingsOf } from "./settings.ts";

/** A timeline shows this many records, so no row needs to remember more. */
export const MAX_TRAIL = 200;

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
  return { saved: saveVersion(books, table, previous, row), previous };
}

/** Stores `row` as the version that follows `before`. */
export function saveVersion<Name extends VersionedTable>(
  books: Books,
  table: Name,
  before: Rows[Name] | null,
  row: Rows[Name],
): Rows[Name] {
  const { position } = books.checkpoint;
  const trail = row.trail.at(-1) === position ? row.trail : [...row.trail.slice(1 - MAX_TRAIL), position];
  const counts = isNews(before, row) && countsEvents(settingsOf(books).rules);
  const entered = counts ? { ...row.entered, [row.status]: (row.entered[row.status] ?? 0) + 1 } : row.entered;
  const after = { ...row, version: row.version + 1, trail, entered };
  books.put(table, after);
  noteRevision(books, { table, before, after } as Revision);
  return after;
}

/** Whether a row has come to its status with this change. An underpaid invoice does so again with each new sum. */
export function isNews(before: Rows[VersionedTable] | null, after: Rows[VersionedTable]): boolean {
  if (before?.status !== after.status) return true;
  return after.status === "underpaid" && "countedUnits" in before && before.countedUnits !== after.countedUnits;
}

export function noteRevision(books: Books, revision: Revision): void {
  books.revisions.push({ revision, settings: settingsOf(books), steps: books.steps });
}
