import { type HostedInvoice, type JsonObject, OutsideError } from "@hookledger/schemas";
import { type JsonApi, unless } from "../api/json-api.ts";
import type { Search } from "../api/provider-api.ts";
import { createRereader } from "../api/reread.ts";
import { isAhead, isPending } from "../api/stages.ts";
import { readText } from "../body/json.ts";
import { readWord } from "../body/names.ts";
import { readTime } from "../body/time.ts";
import { STAGE_OF_STATUS } from "./translate.ts";

const INTERVALS_PER_SWEEP = 12;

/**
 * Each round re-reads the pending payments, and now and then the closed ones, which may still finish.
 * Listing payments takes the account's password, so one of which no webhook ever came can't be found.
 */
export function openSearch(ask: JsonApi, search: Search): () => Promise<void> {
  async function read(id: string): Promise<JsonObject | null> {
    const path = `/payment/${encodeURIComponent(id)}`;
    const payment = await ask(search.calls.find, { path }).catch(unless("not_found", "invalid"));
    if (payment && readText(payment.payment_id) !== id) {
      throw new OutsideError("NOWPayments' answer is not the payment that was asked for");
    }
    return payment;
  }
  const rereadPending = createRereader(read, search.now);
  const rereadClosed = createRereader(read, search.now);
  let nextSweepAt = 0;

  return async () => {
    const since = await search.since();
    const unpaid = await search.unpaid();

    async function take(payment: JsonObject, known: HostedInvoice): Promise<void> {
      const status = readWord(payment.payment_status);
      const stage = STAGE_OF_STATUS.get(status);
      if (stage === "paid" && (readTime(payment.updated_at) ?? since) < since) return;
      const isNews = !stage || stage === "paid" || status === "refunded" || isAhead(stage, known.stage);
      if (isNews) await search.record(Buffer.from(JSON.stringify(payment)));
    }

    const pending = unpaid.filter(({ stage }) => isPending(stage));
    await rereadPending(pending, take);
    if (search.now() < nextSweepAt) return;
    const closed = unpaid.filter(({ stage }) => !isPending(stage));
    await rereadClosed(closed, take);
    nextSweepAt = search.now() + INTERVALS_PER_SWEEP * search.intervalMs;
  };
}
