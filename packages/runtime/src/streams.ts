import { EVENT_SUBJECTS, EVENTS_STREAM, LOG_STREAM, LOG_SUBJECTS } from "@hookledger/schemas";
import { DiscardPolicy, JetStreamApiCodes, JetStreamApiError, StorageType } from "@nats-io/jetstream";
import type { Bus } from "./bus.ts";

/** Makes `LOG` and `EVENTS` if they are missing. One that exists is left as its operator set it up. */
export async function ensureStreams(bus: Bus): Promise<void> {
  await ensureStream(bus, LOG_STREAM, LOG_SUBJECTS);
  await ensureStream(bus, EVENTS_STREAM, EVENT_SUBJECTS);
}

export async function ensureStream(bus: Bus, name: string, subjects: string[]): Promise<void> {
  try {
    await bus.admin.streams.info(name);
  } catch (error) {
    if (!isStreamMissing(error)) throw error;
    await bus.admin.streams.add({
      name,
      subjects,
      storage: StorageType.File,
      num_replicas: bus.nats.info?.cluster ? 3 : 1,
      discard: DiscardPolicy.New,
      deny_delete: true,
      deny_purge: true,
    });
  }
}

export function isStreamMissing(error: unknown): boolean {
  return error instanceof JetStreamApiError && error.code === JetStreamApiCodes.StreamNotFound;
}

/** The sequence of a stream's last message. */
export async function streamHead(bus: Bus, stream: string): Promise<number> {
  if (!bus.isConnected()) throw new Error("NATS is not connected");
  return (await bus.admin.streams.info(stream)).state.last_seq;
}
