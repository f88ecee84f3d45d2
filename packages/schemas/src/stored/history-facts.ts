import { z } from "zod";
import { entityId, name, text } from "./values.ts";

/** A position alone is not enough: after a power cut, the log gives it to another record. */
const recordRef = { position: z.int().min(1), recordId: text(64) };

export const MAX_FAULT_ERROR_CHARS = 300;

/** What the ledger writes about the books themselves. */
export const historyFacts = [
  /** The first of these names the books for good. */
  z.object({ type: z.literal("books.identified"), id: name }),
  /** The records before this one come from a backup. Nobody knows what happened between the last of them and now. */
  z.object({ type: z.literal("books.imported") }),
  /** Where the books stood after an earlier record. Every rebuild must arrive at the same. */
  z.object({ type: z.literal("books.sealed"), ...recordRef, journalHash: text(64), events: z.int().min(0) }),
  /** An operator has given up the seals of all records up to this position. */
  z.object({ type: z.literal("seals.waived"), position: z.int().min(0) }),
  /** A rule threw on these steps of an earlier record. Every rebuild skips them, even with the rule mended. */
  z.object({
    type: z.literal("faults.marked"),
    ...recordRef,
    faults: z.array(z.object({ step: text(300), error: text(MAX_FAULT_ERROR_CHARS) })),
  }),
  /** An operator says that no later version wrote this record, which claims a later format. It counts as unreadable. */
  z.object({ type: z.literal("record.voided"), digest: text(64) }),
  /** Applies what a fault skipped, or gives it up. */
  z.object({ type: z.literal("fault.closed"), id: entityId, action: z.enum(["retry", "dismiss"]) }),
] as const;
