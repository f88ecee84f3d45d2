import type { Origin } from "./record.ts";

export const LOG_STREAM = "LOG";
export const EVENTS_STREAM = "EVENTS";
export const HEALTH_BUCKET = "HEALTH";

export const LOG_SUBJECTS = ["log.>"];
export const EVENT_SUBJECTS = ["payment.>", "invoice.>", "transfer.>", "review.>", "provider.>", "test.>"];

export function logSubject(origin: Origin): string {
  return `log.${origin.kind}`;
}

export function querySubject(query: string): string {
  return `ledger.query.${query}`;
}

/** The ledger says here that a topic has new work. A topic is a network's id, `addresses`, `restored`, or `applied` for any commit. */
export function wakeSubject(topic: string): string {
  return `ledger.wake.${subjectToken(topic)}`;
}

/** Makes one token of any text, so that the text can add neither a level nor a wildcard to a subject. */
export function subjectToken(value: string): string {
  return (
    value
      .slice(0, 64)
      .toLowerCase()
      .replace(/[^a-z0-9_-]/g, "_") || "_"
  );
}

/** While a restore fills `LOG`, this is its only subject, so that nothing else can append. */
export const RESTORE_SUBJECT = "restore.log";
