import type { Checkpoint } from "@hookledger/domain";
import { type Bus, isClosedForRestore, OperatorError } from "@hookledger/runtime";
import { LOG_STREAM } from "@hookledger/schemas";
import { readPayload } from "./read-payload.ts";

/** JetStream and Postgres no longer tell the same history. Folding on would skip records, or count some twice. */
export class DivergedError extends OperatorError {
  constructor(what: string, remedy = "run hookledger restore") {
    super(`${what}: ${remedy}`);
  }
}

/** Every restore closes the log for a moment, so this needs an operator only if it lasts. */
export class ClosedLogError extends DivergedError {}

/**
 * Makes sure that the log still holds the record at which the books stand, and returns the log's head. Numbers alone
 * prove nothing: after a stream has lost its tail, new records take the lost numbers.
 */
export async function checkLog(bus: Bus, { position, recordId }: Checkpoint): Promise<number> {
  if (!bus.isConnected()) throw new Error("NATS is not connected");
  const info = await bus.admin.streams.info(LOG_STREAM);
  if (isClosedForRestore(info)) throw new ClosedLogError(`${LOG_STREAM} is closed by a restore that has not finished`);
  const head = info.state.last_seq;
  if (position === 0) return head;
  if (head < position) {
    throw new DivergedError(`${LOG_STREAM} ends at record ${head}, and the books have folded ${position}`);
  }
  const message = await bus.admin.streams.getMessage(LOG_STREAM, { seq: position });
  if (!message || readPayload(message.data).id !== recordId) {
    throw new DivergedError(`record ${position} of ${LOG_STREAM} is not the one that the books have folded`);
  }
  return head;
}
