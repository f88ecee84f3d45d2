import { deliveryRecord, type ProviderApi, type Search, type Source } from "@hookledger/providers";
import { appendRecord, askLedger, type Bus, type ServiceContext, startLoop } from "@hookledger/runtime";
import { type HostedInvoice, MAX_QUERY_ROWS } from "@hookledger/schemas";
import { loadMemos } from "./memos.ts";
import { alertIfFailing, type SourceWork, type Worker } from "./source-work.ts";

const DOING = "looking for missed deliveries";
const MAX_REMEMBERED_KEYS = 200_000;
/** However short the interval, a provider that keeps failing gets this much rest. */
const MIN_BACKOFF_CEILING_MS = 5000;

export interface Finder extends Worker {
  checkedAt(): number | null;
}

/** Runs a provider's search at every interval. */
export function findMissed(
  context: ServiceContext,
  work: SourceWork,
  openSearch: NonNullable<ProviderApi["openSearch"]>,
): Finder {
  const { bus, logger } = context;
  const { source, account, intervalMs, hookUrl } = work;
  let opened: { round(): Promise<void>; save(): Promise<void> } | null = null;
  let checkedAt: number | null = null;

  async function open(): Promise<NonNullable<typeof opened>> {
    await account.ready();
    const { values, save } = await loadMemos(bus, `search/${source.name}`);
    const lent = { calls: account.meter, intervalMs, hookUrl, memos: values, now: Date.now };
    return { round: openSearch({ ...lent, ...questionsAbout(bus, source), record: recorder(context, source) }), save };
  }

  const maxBackoffMs = Math.max(intervalMs, MIN_BACKOFF_CEILING_MS);
  const loop = startLoop({ doing: DOING, intervalMs, maxBackoffMs, logger }, async () => {
    opened ??= await open();
    const { round, save } = opened;
    await round().finally(save);
    checkedAt = Date.now();
  });
  // NATS may have come back without its last records, so only what the books remember is trusted.
  const forget = bus.onReconnect(() => {
    opened = null;
  });

  return {
    checkedAt: () => checkedAt,
    alerts: () => alertIfFailing(loop, DOING, work),
    stop() {
      forget();
      return loop.stop();
    },
  };
}

function recorder({ bus, logger }: ServiceContext, source: Source): Search["record"] {
  const keys = new Set<string | null>();
  return async (body) => {
    const record = deliveryRecord(source, body, "reconciler", Date.now());
    if (keys.has(record.key)) return;
    const { position, duplicate } = await appendRecord(bus, record);
    if (!duplicate) logger.info({ delivery: record.id, position, problem: record.problem ?? undefined }, "found");
    keys.add(record.key);
    if (keys.size > MAX_REMEMBERED_KEYS) keys.delete(keys.values().next().value ?? null);
  };
}

function questionsAbout(bus: Bus, { name: source, network }: Source): Pick<Search, "since" | "unpaid" | "isOurs"> {
  return {
    since: async () => (await askLedger(bus, "source", { source })).since,
    async unpaid() {
      let page = await askLedger(bus, "unpaid", { source, after: null });
      const invoices: HostedInvoice[] = [...page.rows];
      while (page.rows.length === MAX_QUERY_ROWS) {
        page = await askLedger(bus, "unpaid", { source, after: page.cursor });
        invoices.push(...page.rows);
      }
      return invoices;
    },
    async isOurs(address) {
      if (!network) return false;
      // No transaction has this id, so no announced recipient is taken for ours.
      const reply = await askLedger(bus, "relevant", { network: network.id, txid: "none", addresses: [address] });
      return reply.addresses.length > 0;
    },
  };
}
