import { statSync } from "node:fs";
import { EMPTY_CHECKPOINT } from "@hookledger/domain";
import { OperatorError } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import { checkLog } from "../fold/check-log.ts";
import { readLog } from "../fold/log-reader.ts";
import { readPayload, withSubject } from "../fold/read-payload.ts";
import { readCheckpoint } from "../store/load.ts";
import { type Admin, readLiveBooks } from "./admin.ts";
import { checkLogFile, hasRecord, type LogFileHeader, writeLogFile } from "./log-file.ts";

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
