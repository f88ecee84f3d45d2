import { derivedId } from "@hookledger/crypto";
import { type Environment, type EventBody, subjectToken } from "@hookledger/schemas";
import type { Books } from "./books/books.ts";
import type { Denomination, Place } from "./books/rows.ts";
import { timeView } from "./views/values.ts";

interface Announcement {
  entity: { id: string; version: number; environment: Environment };
  deliveryId?: string | null | undefined;
  type: EventBody["type"];
  /** The subject, token by token. */
  subject: string[];
  data: EventBody["data"];
}

/** Writes an event beside the change that it tells of. Its id is the same in every replay. */
export function announce(books: Books, { entity, deliveryId, type, subject, data }: Announcement): void {
  const prefix = entity.environment === "test" ? "test." : "";
  const sequence = books.checkpoint.events + 1;
  const event = {
    specversion: "1.0",
    id: derivedId("evt", entity.id, entity.version, type),
    source: "hookledger",
    type: prefix + type,
    subject: prefix + subject.map(subjectToken).join("."),
    time: timeView(books.now),
    datacontenttype: "application/json",
    sequence,
    delivery: deliveryId ?? undefined,
    data,
  };
  books.events.push({ sequence, id: event.id, subject: event.subject, at: books.now, body: JSON.stringify(event) });
  books.checkpoint = { ...books.checkpoint, events: sequence };
}

/** The chain's name, or the provider's. */
export function placeToken({ chain, network }: Place): string {
  return chain ?? network;
}

export function assetToken({ asset }: Denomination): string {
  return asset ?? "unlisted";
}
