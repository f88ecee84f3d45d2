import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { buildChaingatewayNotification, CONTRACTS, signChaingatewayNotification } from "@hookledger/sandbox";
import { median, printTable, timed, whole } from "../rig/figures.ts";
import { httpRequest, sendLoad } from "../rig/load.ts";
import { run } from "../rig/run.ts";
import type { Servers } from "../rig/servers.ts";
import { type Hookledger, SECRET, startHookledger, TOKEN } from "../rig/systems.ts";

const NODE_DELAY_MS = 50;
const PAYMENTS_PER_BLOCK = 100;
const POLL_MS = 500;
const BLOCKS_WATCHED = 10;
const BATCHED = 5;
const TRANSFER_TOPIC = "0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef";

const hex = (value: number, digits = 0): string => `0x${value.toString(16).padStart(digits, "0")}`;
const addressOf = (order: number): string => hex(order + 2 ** 40, 40);

interface Node {
  url: string;
  calls: number;
  head: number;
  stop(): void;
}

/** An Ethereum node on which each transaction pays 100 USDT to the next `batched` orders. Anvil could not keep up. */
async function startNode(orders: number, batched: number): Promise<Node> {
  const minedAt = Math.floor(Date.now() / 1000);
  const block = (number: number): object | null =>
    number > node.head
      ? null
      : { number: hex(number), hash: hex(number + 1, 64), parentHash: hex(number, 64), timestamp: hex(minedAt) };

  function receipt(txid: string): object {
    const number = 1 + Math.floor(Number(txid) / PAYMENTS_PER_BLOCK);
    const logs = Array.from({ length: batched }, (_, index) => ({
      address: CONTRACTS.usdt,
      topics: [TRANSFER_TOPIC, hex(1, 64), hex(Number(addressOf(Number(txid) + index)), 64)],
      data: hex(100e6, 64),
    }));
    const place = { transactionHash: txid, blockNumber: hex(number), blockHash: hex(number + 1, 64) };
    return { ...place, status: "0x1", from: hex(1, 40), to: CONTRACTS.usdt, gasUsed: "0xfde8", logs };
  }
  const methods: Record<string, (first: string) => unknown> = {
    eth_chainId: () => "0x1",
    eth_call: () => hex(6, 64),
    eth_getBlockByNumber: (tag) => block(tag === "latest" ? node.head : tag === "finalized" ? 0 : Number(tag)),
    eth_getTransactionReceipt: receipt,
  };

  const server = createServer(async (request, response) => {
    const { id, method, params } = JSON.parse(await text(request));
    node.calls++;
    await sleep(NODE_DELAY_MS);
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params[0]) }));
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const node: Node = {
    url,
    calls: 0,
    head: Math.ceil(orders / PAYMENTS_PER_BLOCK) + 3,
    stop: () => server.close().closeAllConnections(),
  };
  return node;
}

function notification(order: number, batched = 1): Buffer {
  const body = buildChaingatewayNotification({
    txid: hex(order - (order % batched), 64),
    to: addressOf(order),
    contractaddress: CONTRACTS.usdt,
    amount: "100",
  });
  return httpRequest("/hooks/shop", signChaingatewayNotification(body, SECRET));
}

interface Shop {
  orders: number;
  confirmations: number;
  batched?: number;
  /** The services of each process. */
  groups?: string[][];
}

/** Opens an invoice for each order, and hands over a shop whose node has mined every payment. */
async function withOpenInvoices<Result>(
  servers: Servers,
  { orders, confirmations, batched = 1, groups }: Shop,
  action: (system: Hookledger, node: Node, invoicesASecond: number) => Promise<Result>,
): Promise<Result> {
  const node = await startNode(orders, batched);
  const system = await startHookledger(
    servers,
    {
      chains: { ethereum: { rpc: node.url, confirmations, poll_interval: `${POLL_MS}ms`, scan: false } },
      sources: { shop: { provider: "chaingateway", chain: "ethereum", secret: SECRET } },
    },
    groups,
  );
  try {
    const request = (order: number): Buffer => {
      const body = JSON.stringify({
        reference: `order-${order}`,
        chain: "ethereum",
        asset: "USDT",
        amount: "100",
        address: addressOf(order),
      });
      return httpRequest("/v1/invoices", {
        headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" },
        body,
      });
    };
    const tookMs = await timed(() => sendLoad({ port: Number(new URL(system.apiUrl).port), count: orders, request }));
    return await action(system, node, (orders * 1000) / tookMs);
  } finally {
    await system.stop();
    node.stop();
  }
}

/** Chaingateway's webhook to `payment.confirmed` through a node, and what that costs in calls. */
export async function chain(servers: Servers, { rounds, orders }: { rounds: number; orders: number }): Promise<void> {
  const runs: { rate: number; calls: number; invoices: number }[] = [];
  for (let round = 0; round < rounds; round++) {
    await withOpenInvoices(servers, { orders, confirmations: 3 }, async (system, node, invoices) => {
      node.calls = 0;
      const { rate } = await run(servers, system, { first: 0, count: orders, request: notification });
      await checkSales(system, orders);
      runs.push({ rate, calls: node.calls / orders, invoices });
    });
  }
  const middle = (field: keyof (typeof runs)[number]): number => median(runs.map((each) => each[field]));

  printTable(
    `Through a node that answers in ${NODE_DELAY_MS} ms: medians of ${rounds} runs of ${whole(orders)} token payments`,
    [
      ["Measure", "Result"],
      ["Payments a second", whole(middle("rate"))],
      ["Invoices made a second, through the API", whole(middle("invoices"))],
      ["Node calls for each transaction", middle("calls").toFixed(2)],
      ["Node calls for each new block, 100 payments pending", await callsPerBlock(servers, 100)],
      ["Node calls for each new block, 10,000 payments pending", await callsPerBlock(servers, 10_000)],
      ...(await inBatches(servers, orders)),
    ],
  );
}

/** A few bytes of the log then stand for a whole payment, which is the hardest case for the ledger's memory. */
function inBatches(servers: Servers, orders: number): Promise<string[][]> {
  const services = ["ledger", "confirmation", "ingress"];
  const shop = { orders, confirmations: 3, batched: BATCHED, groups: services.map((service) => [service]) };
  return withOpenInvoices(servers, shop, async (system) => {
    for (const each of system.processes) each.peakMegabytes();
    const { rate } = await run(servers, system, {
      first: 0,
      count: orders,
      request: (order) => notification(order, BATCHED),
    });
    await checkSales(system, orders);
    return [
      [`Payments a second, ${BATCHED} to a transaction`, whole(rate)],
      ...system.processes.map((each, index) => [
        `Peak memory of ${services[index]} then`,
        `${whole(each.peakMegabytes())} MB`,
      ]),
    ];
  });
}

async function checkSales({ client }: Hookledger, orders: number): Promise<void> {
  const [sales] = (await client.balances.page({ account: "sales" })).data;
  if (sales?.balance !== `${orders * 100}`)
    throw new Error(`sales are ${sales?.balance} after ${orders} payments of 100`);
}

function callsPerBlock(servers: Servers, pending: number): Promise<string> {
  return withOpenInvoices(servers, { orders: pending, confirmations: 1000 }, async ({ port, sql }, node) => {
    await sendLoad({ port, count: pending, request: notification });
    while (
      (await sql`select from payments where status = 'detected'`).length > 0 ||
      (await sql`select from payments`).length < pending
    )
      await sleep(200);
    await sleep(4 * POLL_MS);
    node.calls = 0;
    for (let blocks = 0; blocks < BLOCKS_WATCHED; blocks++) {
      node.head++;
      await sleep(2 * POLL_MS);
    }
    return (node.calls / BLOCKS_WATCHED).toFixed(1);
  });
}
