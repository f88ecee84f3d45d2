import { checkChain } from "@hookledger/chains";
import { chainsConfig } from "@hookledger/chains/config";
import { createOutside } from "@hookledger/runtime";
import { encodeRecord, MAX_RECORD_BYTES } from "@hookledger/schemas";
import { expect, onTestFinished, test } from "vitest";
import { answer, evm, methodOf } from "./evm.fixture.ts";
import { failing, hanging, NODE_KEY, startProxy } from "./proxy.fixture.ts";
import { setUp } from "./rig.fixture.ts";

const WRONG_DECIMALS = { USDT: { decimals: 18 } };
const NO_CONTRACT = { DAI: { contract: `0x${"d".repeat(40)}`, decimals: 18 } };

test("checkChain names each key at fault", async () => {
  const { chain, proxies } = await setUp(evm, { nodes: 3, assets: { ...WRONG_DECIMALS, ...NO_CONTRACT } });
  proxies[1].intercept = () => answer("0x38");
  proxies[2].intercept = failing;
  const outside = createOutside();
  onTestFinished(outside.close);
  expect((await checkChain(chain, outside.call)).map(({ kind, key }) => [kind, key])).toEqual([
    ["wrong_decimals", "chains.ethereum.assets.USDT.decimals"],
    ["no_contract", "chains.ethereum.assets.DAI.contract"],
    ["wrong_network", "chains.ethereum.rpc.1"],
    ["unreachable", "chains.ethereum.rpc.2"],
  ]);
});

test("wrong decimals that are found later halt the chain before anything is read", async () => {
  const { start, proxies, ledger, pay, alerts, afterCalls } = await setUp(evm, { assets: WRONG_DECIMALS });
  proxies[0].intercept = failing;
  await start();
  ledger.want(await pay({ token: evm.token }));
  proxies[0].intercept = null;
  await expect.poll(() => alerts()[0]).toMatchObject({ name: "chain_misconfigured", subject: "ethereum" });
  await afterCalls(proxies[0], 20);
  expect(ledger.facts()).toEqual([]);
});

test("a token with no contract raises an alert and stops nothing", async () => {
  const { start, read, pay, alerts } = await setUp(evm, { assets: NO_CONTRACT });
  await start();
  await read(await pay());
  await expect.poll(() => alerts()[0]?.detail).toContain("chains.ethereum.assets.DAI.contract");
});

test("a transaction that no node will read raises an alert, though the head moves, until it is read", async () => {
  const { start, pay, proxies, ledger, sandbox, alerts, factAbout } = await setUp(evm, { stalled_after: "2s" });
  const txid = await pay();
  proxies[0].intercept = ({ body }) => (body.includes(txid) ? failing() : null);
  await start();
  ledger.want(txid);
  const whileMining = () => sandbox.mine().then(alerts);
  await expect.poll(whileMining).toMatchObject([{ name: "chain_stalled", detail: expect.stringContaining(txid) }]);
  expect(JSON.stringify(alerts())).not.toContain(NODE_KEY);

  proxies[0].intercept = null;
  await factAbout("transaction.read", txid);
  await expect.poll(whileMining).toEqual([]);
});

test("a chain that hangs, or has no rpc, delays no other", async () => {
  const { start, read, pay, heads, sandbox } = await setUp(evm);
  const stuck = Object.assign(await startProxy(sandbox.url), { intercept: hanging });
  await start(chainsConfig.parse({ bsc: { rpc: stuck.url }, base: {} }));
  await read(await pay());
  await expect.poll(heads).toMatchObject([{ network: "eip155:1" }]);
});

test("what is seen while NATS is away reaches the log when it is back", async () => {
  const { start, read, pay, nats, sandbox, proxies, afterCalls, factAbout } = await setUp(evm);
  await start();
  const { block } = await read(await pay());
  await afterCalls(proxies[0], 20);
  await nats.kill();
  await sandbox.mine(2);
  await afterCalls(proxies[0], 20);
  await nats.start();
  expect((await factAbout("block.deepened", block.hash)).depth).toBe(3);
});

test("more open transactions than a page holds are all read, many to a record", async () => {
  const { start, pay, sandbox, proxies, ledger } = await setUp(evm);
  const receipt = await sandbox.rpc("eth_getTransactionReceipt", await pay({ token: evm.token }));
  proxies[0].intercept = (request) =>
    methodOf(request) === "eth_getTransactionReceipt"
      ? answer({ ...receipt, transactionHash: JSON.parse(request.body).params[0] })
      : null;
  for (let index = 0; index < 2500; index++) ledger.want(`0x${index.toString(16).padStart(64, "0")}`);
  await start();
  await expect.poll(() => new Set(ledger.facts().map(({ txid }) => txid)).size).toBe(2500);
  expect(ledger.facts()).toHaveLength(2500);
  expect(ledger.records.length).toBeLessThan(500);
});

/** Reads a payment of 5,000 units behind 7,000 other logs. `change` makes each from the payment's and a new address. */
async function readBuriedPayment(change) {
  const { start, read, pay, sandbox, proxies, ledger, newAddress } = await setUp(evm);
  const to = newAddress();
  ledger.ours.add(to);
  const txid = await pay({ to, token: evm.token });
  const receipt = await sandbox.rpc("eth_getTransactionReceipt", txid);
  const [{ address, topics, data }] = receipt.logs;
  const others = Array.from({ length: 7000 }, (_, index) => (index + 1).toString(16).padStart(40, "0"));
  const noise = others.map((other) => ({ address, topics, data, ...change(other, topics) }));
  proxies[0].intercept = ({ body }) =>
    body.includes(txid) ? answer({ ...receipt, logs: [...noise, ...receipt.logs] }) : null;
  await start();
  const { reading } = await read(txid);
  expect(reading.complete).toBe(true);
  expect(reading.movements[0]).toMatchObject({ to, contract: address });
  expect(encodeRecord(ledger.records[0]).length).toBeLessThan(MAX_RECORD_BYTES);
  return reading.movements;
}

const withTopic = (index) => (other, topics) => ({ topics: topics.with(index, `0x${other.padStart(64, "0")}`) });

test("a payment is kept among more movements to strangers than a record holds", async () => {
  expect(await readBuriedPayment(withTopic(2))).toMatchObject([{ units: 5000n }]);
});

test("a payment is kept among more junk to us than a record holds", async () => {
  const [payment, ...junk] = await readBuriedPayment((other) => ({ address: `0x${other}` }));
  expect(payment.units).toBe(5000n);
  expect(junk).toHaveLength(1000);
});

test("a payment from more senders than a record holds keeps its whole amount", async () => {
  expect(await readBuriedPayment(withTopic(1))).toMatchObject([{ units: 7001n * 5000n }]);
});
