import { setTimeout as sleep } from "node:timers/promises";
import { CONTRACTS } from "@hookledger/sandbox";
import { addressOf, hex, notificationOf, shopOn, startNode, type TokenTransfer } from "../rig/ethereum.ts";
import { median, printTable, timed, whole } from "../rig/figures.ts";
import { httpRequest } from "../rig/load.ts";
import { run } from "../rig/run.ts";
import type { Servers } from "../rig/servers.ts";
import { type Hookledger, startHookledger } from "../rig/systems.ts";

const MAX_WAIT_MS = 300_000;
const SENDERS = 16;
const BYSTANDERS = 100;
const BYSTANDER_PAUSE_MS = 250;
const PAYMENTS_TIMED = 50;
const INVOICE_SIZES = [0, 1000, 10_000];
/** Transactions below this number go to the order 0. Each from here on pays the order of its own number. */
const FIRST_BYSTANDER = 20_000;

/** Each transaction moves `tokens` made-up tokens, and its signature comes with `bodies` bodies. */
const FLOODS = [
  { transactions: 1, tokens: 3000, bodies: 1 },
  { transactions: 10, tokens: 3000, bodies: 1 },
  { transactions: 1, tokens: 30_000, bodies: 1 },
  { transactions: 1, tokens: 1, bodies: 1000 },
  { transactions: 10, tokens: 1, bodies: 1000 },
  { transactions: 1, tokens: 1, bodies: 10_000 },
  { transactions: 1, tokens: 3000, bodies: 1000 },
];

const usdtTo = (order: number): TokenTransfer => ({ order, contract: CONTRACTS.usdt });
const madeUp = (index: number): TokenTransfer => ({ order: 0, contract: hex(index + 2 ** 44, 40) });

interface Shop extends Hookledger {
  invoiceId: string;
  /** Of both ledgers, so far. */
  cpuMs(): Promise<number>;
}

/** What outsiders can make large: a transaction, the copies of its webhook, and the payments of one invoice. */
export async function spam(servers: Servers): Promise<void> {
  const floods: string[][] = [];
  for (const flood of FLOODS) floods.push(await measureFlood(servers, flood));
  printTable("Made-up tokens to an open invoice, with two ledgers", [
    [
      "Transactions",
      "Tokens in each",
      "Bodies for each",
      "Payments kept",
      "Ledgers' CPU",
      "Longest wait of another payment",
      "Changes of writer",
    ],
    ...floods,
  ]);
  printTable(`One invoice: means of ${PAYMENTS_TIMED} payments that come one at a time, and medians of as many reads`, [
    ["Payments before", "Ledgers' CPU for one more", "Read it", "Its timeline", "A page of its payments"],
    ...(await withShop(servers, () => [usdtTo(0)], measureInvoice)),
  ]);
}

async function withShop<Result>(
  servers: Servers,
  transfers: () => TokenTransfer[],
  action: (shop: Shop) => Promise<Result>,
): Promise<Result> {
  const node = await startNode(2 * FIRST_BYSTANDER, (number) =>
    number < FIRST_BYSTANDER ? transfers() : [usdtTo(number)],
  );
  // Ingress would otherwise answer 503 after 3 s behind the fold, and that wait is what this measures.
  const config = { ...shopOn(node, 3), nats: { synced: true } };
  const system = await startHookledger(servers, config, [["ledger"], ["ingress"], ["confirmation"]]);
  try {
    const urls = [system.apiUrl, await system.startStandby()];
    const cpuMs = async (): Promise<number> => (await Promise.all(urls.map(cpuMsOf))).reduce((a, b) => a + b);
    // The node's blocks are as old as the node, and a payment counts for an invoice that is at most a minute younger.
    const invoiceId = await openInvoice(system, 0, "100000000");
    for (let order = 0; order < BYSTANDERS; order++) await openInvoice(system, FIRST_BYSTANDER + order, "100");
    return await action({ ...system, cpuMs, invoiceId });
  } finally {
    await system.stop();
    node.stop();
  }
}

async function openInvoice({ client }: Hookledger, order: number, amount: string): Promise<string> {
  const fields = { reference: `order-${order}`, chain: "ethereum", asset: "USDT", amount, address: addressOf(order) };
  return (await client.invoices.create(fields)).id;
}

async function cpuMsOf(url: string): Promise<number> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return 1000 * Number(/^hookledger_process_cpu_seconds_total\S* (.+)$/m.exec(metrics)?.[1]);
}

/** Sends each notification. Ingress may refuse one as a copy too many. */
async function notify({ port }: Shop, count: number, make: (index: number) => [number, TokenTransfer]): Promise<void> {
  let next = 0;
  async function send(): Promise<void> {
    while (next < count) {
      const answer = await fetch(`http://127.0.0.1:${port}/hooks/shop`, {
        method: "POST",
        ...notificationOf(...make(next++)),
      });
      const text = await answer.text();
      if (!answer.ok && answer.status !== 429) throw new Error(`refused: ${answer.status} ${text}`);
    }
  }
  await Promise.all(Array.from({ length: Math.min(count, SENDERS) }, send));
}

/** Waits until the order 0 has this many payments that are decided, and none that is not. */
async function untilDecided({ sql, invoiceId }: Shop, atLeast: number): Promise<number> {
  for (const deadline = Date.now() + MAX_WAIT_MS; Date.now() < deadline; await sleep(50)) {
    const [found] = await sql`
      select count(*)::int as total, count(*) filter (where status in ('detected', 'confirming'))::int as waiting
      from payments where address = ${addressOf(0)}`;
    if (found?.total >= atLeast && found?.waiting === 0) return found.total;
  }
  throw new Error(`the payments to ${invoiceId} were not decided within ${MAX_WAIT_MS / 1000} s`);
}

function measureFlood(servers: Servers, { transactions, tokens, bodies }: (typeof FLOODS)[number]): Promise<string[]> {
  const transfers = (): TokenTransfer[] => Array.from({ length: tokens }, (_, index) => madeUp(index));
  return withShop(servers, transfers, async (shop) => {
    let isOver = false;
    let longestMs = 0;
    async function payOthers(): Promise<void> {
      for (let order = FIRST_BYSTANDER; !isOver && order < FIRST_BYSTANDER + BYSTANDERS; order++) {
        const request = (): Buffer => httpRequest("/hooks/shop", notificationOf(order, usdtTo(order)));
        const { eventP99Ms } = await run(servers, shop, { first: order, count: 1, request });
        longestMs = Math.max(longestMs, eventP99Ms);
        await sleep(BYSTANDER_PAUSE_MS);
      }
    }
    async function flood(): Promise<number> {
      await notify(shop, transactions * bodies, (index) => [
        index % transactions,
        madeUp(Math.floor(index / transactions)),
      ]);
      return untilDecided(shop, transactions);
    }

    const before = await shop.cpuMs();
    const [kept] = await Promise.all([flood().finally(() => (isOver = true)), payOthers()]);
    const cpuMs = (await shop.cpuMs()) - before;
    const turns = shop.processes.flatMap((each) => each.output().match(/this ledger is the writer/g) ?? []).length;
    return [
      ...[transactions, tokens, bodies, kept].map(whole),
      `${whole(cpuMs)} ms`,
      `${whole(longestMs)} ms`,
      `${turns - 1}`,
    ];
  });
}

async function measureInvoice(shop: Shop): Promise<string[][]> {
  const { client, invoiceId, sql } = shop;
  const reads = [
    () => client.invoices.get(invoiceId),
    () => client.invoices.timeline(invoiceId),
    () => client.payments.page({ invoice_id: invoiceId }),
  ];
  const rows: string[][] = [];
  let sent = 0;
  for (const size of INVOICE_SIZES) {
    await notify(shop, size - sent, () => [sent++, usdtTo(0)]);
    await untilDecided(shop, sent);
    const before = await shop.cpuMs();
    while (sent < size + PAYMENTS_TIMED) {
      const txid = hex(sent, 64);
      await notify(shop, 1, () => [sent++, usdtTo(0)]);
      while ((await sql`select from payments where txid = ${txid} and status = 'confirmed'`).length === 0)
        await sleep(20);
    }
    const row = [whole(size), `${(((await shop.cpuMs()) - before) / PAYMENTS_TIMED).toFixed(1)} ms`];
    for (const read of reads) {
      const tookMs: number[] = [];
      while (tookMs.length < PAYMENTS_TIMED) tookMs.push(await timed(read));
      row.push(`${median(tookMs).toFixed(1)} ms`);
    }
    rows.push(row);
  }
  const { amount_received } = await client.invoices.get(invoiceId);
  if (amount_received !== `${sent * 100}`) throw new Error(`${sent} payments of 100 came to ${amount_received}`);
  return rows;
}
