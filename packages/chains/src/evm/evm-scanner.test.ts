import { CONTRACTS, testAnvil } from "@hookledger/sandbox/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chainsConfig } from "../config/chains-config.ts";
import { connectEvmNode } from "./evm-node.ts";

let anvil;
let recipient;
const txids = { token: "", coin: "", byContract: "" };

beforeAll(async () => {
  anvil = await testAnvil();
  const payment = { to: anvil.newAddress(), amountUnits: 5n };
  txids.token = await anvil.pay({ ...payment, token: CONTRACTS.usdt });
  txids.coin = await anvil.pay(payment);
  txids.byContract = await anvil.payFromExchange([payment]);
  recipient = payment.to.toLowerCase();
});
afterAll(() => anvil.stop());

test.each([
  ["tokens", [], ["token"]],
  ["blocks", [], ["coin", "token"]],
  ["traces", [], ["byContract", "coin", "token"]],
  ["traces", ["debug_traceBlockByNumber"], ["byContract", "coin", "token"]],
  ["traces", ["debug_traceBlockByNumber", "trace_block"], ["coin", "token"]],
])("a scan of %s on a node that lacks %j finds %j", async (level, lacking: string[], expected) => {
  const [{ network, scan, rpc }] = chainsConfig.parse({ ethereum: { rpc: anvil.url, scan: level } });
  const { scanner } = connectEvmNode(network, rpc[0], async ({ url, ...request }) => {
    if (lacking.includes(JSON.parse(request.body).method)) return { status: 200, text: '{"error":{"code":-32601}}' };
    const reply = await fetch(url, request);
    return { status: reply.status, text: await reply.text() };
  });
  const head = await anvil.head();
  const { last, spotted } = await scanner.span({ from: 1, to: head.number }, scan || "tokens");

  const found = new Set(spotted.filter(({ to }) => to === recipient).map(({ txid }) => txid));
  expect(found).toEqual(new Set(expected.map((name) => txids[name])));
  expect(last.hash).toBe(head.hash);
});
