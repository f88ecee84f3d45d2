import { digestBytes } from "@hookledger/crypto";
import { decodeRecord, type LogRecord, RECORD_FORMAT, RecordError } from "@hookledger/schemas";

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
