import { digestBytes } from "@hookledger/crypto";
import { Books, foldBatch } from "@hookledger/domain";
import { decodeRecord, type LogRecord, RECORD_FORMAT, RecordError } from "@hookledger/schemas";
import { commitBatch, type RecordRow } from "../store/commit.ts";
import type { Queryable } from "../store/database.ts";
import { loadWanted, type StoredCheckpoint } from "../store/load.ts";

/** Every read of the fold is by key. While a table grows fast, its statistics would have Postgres scan it instead. */
export const WRITER_PARAMETERS = { enable_seqscan: "off", jit: "off" };

/** The one write path: folds the records that follow `from`, commits them, and returns the books that they left. */
export async function foldPayloads(
  db: Queryable,
  from: StoredCheckpoint,
  payloads: Uint8Array[],
): Promise<{ books: Books; folded: RecordRow[] }> {
  const records = payloads.map(readPayload);
  const books = new Books(from);
  const folding = foldBatch(books, records);
  let step = folding.next();
  for (; !step.done; step = folding.next()) await loadWanted(db, books, step.value);

  const folded = step.value.map((verdict, index): RecordRow => {
    const { id, at, origin } = records[index] as LogRecord;
    const source = origin.kind === "delivery" ? origin.source : null;
    return { ...verdict, position: from.position + index + 1, id, at, source, payload: payloads[index] as Uint8Array };
  });
  await commitBatch(db, from, books, folded);
  return { books, folded };
}

/** Bytes that are no record at all are kept as an unreadable one, so that they block nothing and can be seen. */
export function readPayload(payload: Uint8Array): LogRecord {
  try {
    return decodeRecord(payload);
  } catch (error) {
    if (!(error instanceof RecordError)) throw error;
    return {
      format: RECORD_FORMAT,
      id: `rec_${digestBytes(payload).slice(0, 32)}`,
      at: 0,
      key: null,
      origin: { kind: "service", service: "unknown" },
      facts: [],
      problem: error.message.replaceAll("\0", "").toWellFormed(),
      body: payload,
    };
  }
}
