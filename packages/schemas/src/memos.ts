// Every kind of memo that a service keeps in the log. Old logs must stay readable, so a kind's key and value must keep
// decoding whatever any release wrote. Never remove a kind's writer: a replay would then refuse that writer's old
// records.

import { z } from "zod";
import type { MemoSet } from "./memo-set.ts";
import { blockMark } from "./stored/chain-facts.ts";

/** `request` is the API, and the rest are services. */
type Writer = "request" | "ledger" | "confirmation" | "reconciler" | "notifier";

interface MemoKind<Key, Value> extends Omit<MemoSet<Key, Value>, "scope"> {
  /** The scope's first segment. Kinds that share a root must have keys that can't be confused. */
  root: string;
  writers: Writer[];
}

/** A kind with one scope, which is its root. */
function single<Key, Value>(kind: MemoKind<Key, Value>): MemoKind<Key, Value> & MemoSet<Key, Value> {
  return { ...kind, scope: kind.root };
}

/** A kind with a scope for each owner, such as `subscriptions/<source>/<network>`. */
function per<Part extends string, Key, Value>(
  parts: Part[],
  kind: MemoKind<Key, Value>,
): MemoKind<Key, Value> & { of(owner: Record<Part, string>): MemoSet<Key, Value> } {
  const { root, key, value } = kind;
  return { ...kind, of: (owner) => ({ scope: [root, ...parts.map((part) => owner[part])].join("/"), key, value }) };
}

/** A codec between a value and JSON text. An object's fields are written in the order of its schema. */
function json<Value>(schema: z.ZodType<Value, Value>): z.ZodType<Value, string> {
  return z.codec(z.string(), schema, {
    encode: (value) => JSON.stringify(value),
    decode(text, { issues }) {
      try {
        return JSON.parse(text);
      } catch {
        issues.push({ code: "custom", message: "is not JSON", input: text });
        return z.NEVER;
      }
    },
  });
}

/** What the keys of an endpoint's failures start with. */
export function failureKeyPrefix(endpoint: string): string {
  return `${endpoint}/`;
}

const SEQUENCE_DIGITS = 16;

/** The sequence is padded with zeros, so that keys sort by endpoint and then by sequence. */
const failureKey = z.codec(z.string().regex(/^[^/]+\/\d+$/), z.object({ endpoint: z.string(), sequence: z.int() }), {
  encode: ({ endpoint, sequence }) => failureKeyPrefix(endpoint) + String(sequence).padStart(SEQUENCE_DIGITS, "0"),
  decode(text) {
    const [endpoint = "", sequence] = text.split("/");
    return { endpoint, sequence: Number(sequence) };
  },
});

const failureMemo = z.object({
  endpoint: z.string(),
  sequence: z.int(),
  event_id: z.string(),
  type: z.string(),
  failed_at: z.string(),
  attempts: z.int(),
  error: z.string(),
  /** Null once the notifier has stopped retrying. */
  retry_at: z.string().nullable(),
});
export type FailureMemo = z.infer<typeof failureMemo>;

/** This key shares a scope with addresses, and `!` sorts before all of them. */
export const SCAN_PROGRESS_KEY = "!progress";

const scanMark = z.object({ number: z.int(), hash: z.string(), time: z.number() });
export type ScanMark = z.infer<typeof scanMark>;

/** A backward scan: from the block `top` down to the first block that is older than `until`. */
const scanWalk = z.object({ top: z.int(), until: z.number() });

const scanProgress = z.object({
  /** The last block that was already final when it was scanned. */
  swept: scanMark,
  /** The last blocks of the spans scanned above that, newest first. Each is a descendant of the next. */
  marks: z.array(scanMark),
  walks: z.array(scanWalk),
});

/** This key shares a scope with addresses too. */
export const SENDER_PASS_KEY = "!pass";

/** A pass over the addresses in their order, which looks for what each has sent since a time. */
const senderPass = z.object({
  since: z.number(),
  startedAt: z.number(),
  /** The last address that has had its turn. */
  after: z.string(),
});
export type SenderPass = z.infer<typeof senderPass>;

/** `month` has the form `2027-01`, and `instance` identifies one run of a reconciler. */
const tallyKey = z.codec(
  z.string().regex(/^\d{4}-\d\d\/[^/]+$/),
  z.object({ month: z.string(), instance: z.string() }),
  {
    encode: ({ month, instance }) => `${month}/${instance}`,
    decode(text) {
      const [month = "", instance = ""] = text.split("/");
      return { month, instance };
    },
  },
);

export const ORDER_ALERTS = ["order_reversed", "order_money_stranded"] as const;
export type OrderAlert = (typeof ORDER_ALERTS)[number];

const orderAlertKey = z.codec(z.string(), z.object({ alert: z.enum(ORDER_ALERTS), reference: z.string() }), {
  encode: ({ alert, reference }) => `${alert} ${reference}`,
  decode(text) {
    const space = text.indexOf(" ");
    return { alert: text.slice(0, space) as OrderAlert, reference: text.slice(space + 1) };
  },
});

export const MEMOS = {
  /** By record id: what became of an unreadable record. */
  settledRecords: single({
    root: "unreadable",
    writers: ["ledger"],
    key: z.string(),
    value: z.enum(["translated", "dismissed"]),
  }),

  /** By endpoint: its cursor in `EVENTS`. If its consumer is lost, delivery resumes after this sequence. */
  webhookCursors: single({ root: "webhook_places", writers: ["notifier"], key: z.string(), value: json(z.int()) }),

  /** Each event whose delivery to an endpoint has failed. */
  webhookFailures: single({
    root: "webhook_failures",
    writers: ["notifier"],
    key: failureKey,
    value: json(failureMemo),
  }),

  /** Each failure that an operator wants sent again. The API copies it here, and the notifier deletes it. */
  webhookResends: per(["endpoint"], {
    root: "webhook_resends",
    writers: ["request", "notifier"],
    key: failureKey,
    value: json(failureMemo),
  }),

  /**
   * By endpoint: whether it is disabled. The notifier disables one that answers 410, and the API enables it again. `at`
   * makes each write differ from the last, so that none is ignored as unchanged.
   */
  endpointSwitches: single({
    root: "endpoint_switches",
    writers: ["request", "notifier"],
    key: z.string(),
    value: json(z.object({ disabled: z.boolean(), at: z.int() })),
  }),

  /** By store: the URL of the webhook that its plug-in registered, and the event count when it first did so. */
  storeWebhooks: single({
    root: "store_webhooks",
    writers: ["request"],
    key: z.string(),
    value: json(z.object({ url: z.string(), since: z.int() })),
  }),

  /** The id of the invoice that an order's alert is about. The fold raises each alert, and the API clears it. */
  orderAlerts: single({ root: "order_alerts", writers: ["request"], key: orderAlertKey, value: z.string() }),

  /** The last blocks that were read in full, newest first. It is updated only once their payments are in the books. */
  blocksRead: per(["network"], {
    root: "blocks_read",
    writers: ["confirmation"],
    key: z.literal("marks"),
    value: json(z.array(scanMark)),
  }),

  /** The books matched every balance at this block or later, so after a restart the watcher's search starts here. */
  balancesAgreed: per(["network"], {
    root: "balances_agreed",
    writers: ["confirmation"],
    key: z.literal("block"),
    value: json(blockMark),
  }),

  /** How far the watcher has come in checking the addresses for sweeps that left no trace in a balance. */
  senderPass: per(["network"], {
    root: "sender_pass",
    writers: ["confirmation"],
    key: z.literal(SENDER_PASS_KEY),
    value: json(senderPass),
  }),

  /** By address: the time from which a search for its sweeps has failed, and is still owed. */
  owedSweepSearches: per(["network"], {
    root: "sender_pass",
    writers: ["confirmation"],
    key: z.string().refine((key) => key !== SENDER_PASS_KEY),
    value: json(z.number()),
  }),

  /** How far the scan of release 0.1.0 had come. */
  scanProgress: per(["network"], {
    root: "scan",
    writers: ["reconciler"],
    key: z.literal(SCAN_PROGRESS_KEY),
    value: json(scanProgress),
  }),

  /** By address: the time back to which its past transactions have been looked for. */
  scannedSince: per(["network"], {
    root: "scan",
    writers: ["reconciler", "confirmation"],
    key: z.string().refine((key) => key !== SCAN_PROGRESS_KEY),
    value: json(z.int()),
  }),

  /** When a search last listed a provider's recent invoices, or swept the older ones, and the source's `since` then. */
  searchCursors: per(["source"], {
    root: "search",
    writers: ["reconciler"],
    key: z.enum(["listed", "swept"]),
    value: json(z.object({ since: z.number(), at: z.number() })),
  }),

  /**
   * By digest: an item of a provider's list of failed deliveries that is already in the log, and when to request it
   * again.
   */
  failedDeliveries: per(["source"], {
    root: "search",
    writers: ["reconciler"],
    key: z.string().regex(/^[0-9a-f]{32}$/),
    value: json(z.object({ retries: z.int(), dueAt: z.number() })),
  }),

  /** By address: the id of the webhook with which a source's provider watches it for us. */
  subscriptions: per(["source", "network"], {
    root: "subscriptions",
    writers: ["reconciler"],
    key: z.string(),
    value: z.string(),
  }),

  /**
   * The count of requests to a provider's account. Each instance has its own memo, so none overwrites another's count.
   */
  requestTallies: per(["account"], {
    root: "requests",
    writers: ["reconciler"],
    key: tallyKey,
    value: json(z.object({ find: z.int(), upkeep: z.int() })),
  }),
};

/**
 * Whether `writer`, which is `request` for the API or a service's name, may write to a scope. Nobody may write to an
 * unknown one.
 */
export function mayWriteMemos(writer: string, scope: string): boolean {
  const [root] = scope.split("/", 1);
  return Object.values(MEMOS).some((kind) => kind.root === root && kind.writers.some((each) => each === writer));
}
