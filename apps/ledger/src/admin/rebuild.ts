import { foldPayloads, WRITER_PARAMETERS } from "../fold/fold-payloads.ts";
import { type Database, type DatabaseOptions, openDatabase } from "../store/database.ts";
import { readCheckpoint, type StoredCheckpoint } from "../store/load.ts";

/** A connection for folding in bulk. Its commits need not wait for the disk, since the log can give them again. */
export function openForRebuild(options: DatabaseOptions, schema: string): Database {
  return openDatabase(options, { schema, parameters: { ...WRITER_PARAMETERS, synchronous_commit: "off" } });
}

/** Folds batches of records into a schema, from its checkpoint on, by the same path as the live fold. */
export async function foldAll(
  { db }: Database,
  batches: AsyncIterable<Uint8Array[]>,
  onFolded: (position: number) => void = () => {},
): Promise<StoredCheckpoint> {
  let checkpoint = await readCheckpoint(db);
  for await (const batch of batches) {
    checkpoint = { ...checkpoint, ...(await foldPayloads(db, checkpoint, batch)).books.checkpoint };
    onFolded(checkpoint.position);
  }
  return checkpoint;
}
