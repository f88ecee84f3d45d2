import type { ServerResponse } from "node:http";
import { gauge } from "@hookledger/runtime";
import type { PayerInvoice } from "@hookledger/schemas";
import type { Lane, Reader } from "./reader.ts";

const TICK_MS = 500;
/** How often an invoice is read again, in case the ledger's notice of a change was lost. */
const REFRESH_MS = 20_000;
/**
 * Used while a payment is confirming, since the ledger sends no notice for a new confirmation, and after a failed read.
 */
const QUICK_REFRESH_MS = 2000;
/** Proxies close a stream that is silent, most of them after a minute. */
const HEARTBEAT_MS = 15_000;
const RECONNECT_MS = 2000;
export const MAX_PAGES_PER_INVOICE = 16;
const MAX_UNSENT_BYTES = 64 * 1024;

const openPages = gauge("checkout_pages", "Payers' pages that are open and get live updates.");

export interface LivePages {
  /** Sends the invoice as a server-sent event, and again whenever it changes. The response's headers must be set. */
  open(invoice: PayerInvoice, response: ServerResponse): void;
  changed(id: string): void;
  /** For when notices may have been lost. */
  refreshAll(): void;
  stop(): void;
}

/** An invoice that is on at least one open page. */
interface Watch {
  pages: Set<ServerResponse>;
  /** The event that its pages got last. */
  event: string;
  refreshAt: number;
  heartbeatAt: number;
}

/**
 * At a limit, the oldest stream is closed instead of refusing the new one. Its browser reconnects and gets the current
 * invoice, so an attacker who holds streams open can slow a payer's page, but not lock it out.
 */
export function serveLivePages(reader: Reader, maxPages: number): LivePages {
  const watches = new Map<string, Watch>();
  /** Each page with its invoice's id, the oldest first. */
  const pages = new Map<ServerResponse, string>();
  let isStopped = false;

  function close(page: ServerResponse | undefined): void {
    const id = page && pages.get(page);
    if (!page || !id) return;
    pages.delete(page);
    openPages.set(pages.size);
    watches.get(id)?.pages.delete(page);
    if (watches.get(id)?.pages.size === 0) watches.delete(id);
    // A client that does not read would never let the stream end.
    if (page.writableNeedDrain) page.destroy();
    else page.end();
  }

  function send(watch: Watch, text: string): void {
    watch.heartbeatAt = Date.now() + HEARTBEAT_MS;
    for (const page of watch.pages) {
      if (page.writableLength > MAX_UNSENT_BYTES) close(page);
      else page.write(text);
    }
  }

  function show(watch: Watch, invoice: PayerInvoice): void {
    const event = `data: ${JSON.stringify(invoice)}\n\n`;
    if (event !== watch.event) send(watch, event);
    watch.event = event;
    watch.refreshAt = nextRefresh(invoice, Date.now());
  }

  async function refresh(id: string, lane: Lane): Promise<void> {
    // A failed read has been logged already, and the next refresh tries again.
    const invoice = await reader.read(id, lane).catch(() => null);
    const watch = watches.get(id);
    if (watch && invoice) show(watch, invoice);
    else if (watch) watch.refreshAt = Date.now() + QUICK_REFRESH_MS;
  }

  const timer = setInterval(() => {
    const now = Date.now();
    for (const [id, watch] of watches) {
      if (watch.heartbeatAt <= now) send(watch, ":\n\n");
      if (watch.refreshAt > now) continue;
      watch.refreshAt = Number.POSITIVE_INFINITY;
      void refresh(id, "refresh");
    }
  }, TICK_MS);

  return {
    open(invoice, page) {
      const { id } = invoice;
      const watch = watches.get(id) ?? { pages: new Set(), event: "", refreshAt: 0, heartbeatAt: 0 };
      show(watch, invoice);
      page.write(`retry: ${RECONNECT_MS}\n${watch.event}`);
      // No `close` would come for a client that has left already, or for a request that is pipelined behind another.
      if (isStopped || !page.socket || page.socket.destroyed) return void page.end();

      watches.set(id, watch);
      watch.pages.add(page);
      pages.set(page, id);
      page.once("close", () => close(page));
      if (watch.pages.size > MAX_PAGES_PER_INVOICE) close(watch.pages.values().next().value);
      if (pages.size > maxPages) close(pages.keys().next().value);
      openPages.set(pages.size);
    },
    changed(id) {
      // A read that is under way may be for a page that is about to open, and may have missed this change.
      if (watches.has(id) || reader.isReading(id)) void refresh(id, "changed");
    },
    refreshAll() {
      for (const watch of watches.values()) watch.refreshAt = 0;
    },
    stop() {
      isStopped = true;
      clearInterval(timer);
      for (const page of pages.keys()) close(page);
    },
  };
}

function nextRefresh({ open, expires_at, payments }: PayerInvoice, now: number): number {
  const isConfirming = payments.some(({ status }) => status === "confirming");
  // With jitter, so that pages that opened together don't keep refreshing together.
  const routine = now + (isConfirming ? QUICK_REFRESH_MS : REFRESH_MS * (1 - Math.random() / 2));
  if (!open || expires_at === null) return routine;
  const expiresAt = Date.parse(expires_at);
  return Math.min(routine, expiresAt > now ? expiresAt : now + QUICK_REFRESH_MS);
}
