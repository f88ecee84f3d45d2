import { statSync } from "node:fs";
import { type Checkpoint, EMPTY_CHECKPOINT, History } from "@hookledger/domain";
import { isStreamMissing, OperatorError, streamHead } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import { checkLog } from "../fold/check-log.ts";
import { readLog } from "../fold/log-reader.ts";
import { readPayload, withSubject } from "../fold/read-payload.ts";
import { LIVE_SCHEMA } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { holdWriterLock } from "../store/writer-lock.ts";
import { type Admin, alone, readLiveBooks, withLiveBooks } from "./admin.ts";
import { checkLogFile, type LogFileHeader, readLogFile, writeLogFile } from "./log-file.ts";
import { foldAll, openForRebuild } from "./rebuild.ts";
import { restoreStreams } from "./restore.ts";
import type { RestoreOptions } from "./restore-log.ts";
import { analyze } from "./schemas.ts";

/** Writes the whole log to a file, while the services go on. All else can be made from it. */
export function exportLog(admin: Admin, file: string): Promise<LogFileHeader> {
  const { bus, onProgress } = admin;
  return readLiveBooks(admin, async ({ db }, exist) => {
    const checkpoint = exist ? await readCheckpoint(db) : EMPTY_CHECKPOINT;
    const records = await checkLog(bus, checkpoint);
    await requireNothingLost(admin, file, records);
    async function* batches(): AsyncGenerator<Uint8Array[]> {
      let done = 0;
      for await (const batch of readLog(bus, 0, records)) {
        yield batch.map(withSubject);
        done += batch.length;
        onProgress("Exporting the log", done, records);
      }
    }
    const head = { records, folded: checkpoint.position, journal_hash: checkpoint.journalHash };
    await writeLogFile(file, head, batches());
    return head;
  });
}

/** Only an earlier export of this very log may be written over. After a loss, the file may be the one copy left. */
async function requireNothingLost({ bus }: Admin, file: string, head: number): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return;
  const earlier = await checkLogFile(file).catch(() => null);
  if (earlier?.records === 0) return;
  if (earlier && earlier.records <= head) {
    const message = await bus.admin.streams.getMessage(LOG_STREAM, { seq: earlier.records });
    if (message && (await hasRecord(file, earlier.records, readPayload(message.data).id))) return;
  }
  throw new OperatorError(
    `${file} exists, and is not an earlier export of this log: choose another name, or remove it`,
  );
}

async function hasRecord(file: string, position: number, id: string | null): Promise<boolean> {
  for await (const [logged] of readLogFile(file, position - 1, position)) {
    if (logged?.record.id === id) return true;
  }
  return false;
}

/** Folds a log file into an empty database, and fills the streams from that. One that was cut off goes on where it was. */
export async function importLog(admin: Admin, file: string, options: RestoreOptions): Promise<Checkpoint> {
  const head = await checkLogFile(file);
  const history = new History();
  for await (const batch of readLogFile(file, 0, head.records)) for (const { record } of batch) history.add(record);
  const onFolded = (done: number): void => admin.onProgress("Folding the log", done, head.records);

  return withLiveBooks(admin, (live) =>
    alone(admin, async () => {
      const books = openForRebuild(admin.database, LIVE_SCHEMA);
      try {
        if (!(await holdWriterLock(books)))
          throw new OperatorError("a ledger is running on this database: stop it first");
        let checkpoint = await readCheckpoint(books.db);
        await requireEmptyStores(admin, checkpoint, file);
        checkpoint = await foldAll(books, readLogFile(file, checkpoint.position, head.folded), history, onFolded);
        if (checkpoint.position === head.folded && checkpoint.journalHash !== head.journal_hash) {
          throw new OperatorError(
            `these rules give the journal hash ${checkpoint.journalHash}, and the file has ${head.journal_hash}`,
          );
        }
        checkpoint = await foldAll(books, readLogFile(file, checkpoint.position, head.records), history, onFolded);
        await analyze(books);
        await restoreStreams(admin, live.db, options);
        return checkpoint;
      } finally {
        await books.close();
      }
    }),
  );
}

async function requireEmptyStores({ bus }: Admin, { position, recordId }: Checkpoint, file: string): Promise<void> {
  if (position === 0) {
    const head = await streamHead(bus, LOG_STREAM).catch((error) =>
      isStreamMissing(error) ? 0 : Promise.reject(error),
    );
    if (head > 0) throw new OperatorError(`${LOG_STREAM} holds ${head} records, and an import needs empty stores`);
    return;
  }
  if (await hasRecord(file, position, recordId)) return;
  throw new OperatorError(
    `the database holds ${position} records that are not this file's, and an import needs empty stores`,
  );
}
