import { randomUUID } from "node:crypto";
import { startFreeNode } from "@hookledger/sandbox";
import { CONTRACTS } from "@hookledger/sandbox/testing";
import { encodeFunctionData, erc20Abi, parseUnits } from "viem";
import { expect } from "vitest";
import { prepareChainShop } from "./chain-shop.fixture.ts";
import { all, eventually } from "./deployment.fixture.ts";

export const ASSETS = { ETH: { token: undefined, decimals: 18 }, USDT: { token: CONTRACTS.usdt, decimals: 6 } };
/** A block is final this far below the head. */
export const FINAL_AFTER = 6;

export const unitsOf = (amount, asset) => parseUnits(amount, ASSETS[asset].decimals);
export const paymentOf = (to, amount, asset = "ETH") => ({
  to,
  token: ASSETS[asset].token,
  amountUnits: unitsOf(amount, asset),
});

/** A running shop on Ethereum that sees its chain only through a free node. The watcher has a process of its own. */
export async function startFreeNodeShop(limits = {}, makeHistory = async (_chain) => {}, sections = {}) {
  const shop = await prepareChainShop(["ethereum"], {
    node: { slotsPerEpoch: FINAL_AFTER / 2 },
    chain: { scan: true, poll_interval: "100ms" },
    ...sections,
  });
  const { client } = shop;
  const { node: chain, notify, invoice } = shop.on.ethereum;
  const free = await startFreeNode(chain, limits);
  await makeHistory(chain);
  await chain.mine(FINAL_AFTER);
  await shop.configure({ ...shop.config, chains: { ethereum: { ...shop.config.chains.ethereum, rpc: free.url } } });
  await shop.start(["ledger", "ingress"]);
  let watcher = await shop.start(["confirmation"]);
  const ours = [];

  /** Counts an address among those whose money the books must show. */
  function adopt(address) {
    ours.push(address.toLowerCase());
    return ours.at(-1);
  }

  /** Resolves once the books count what the address holds, so that all that follows is a change to them. */
  async function watched(address) {
    adopt(address);
    await eventually(async () => {
      const rows = await shop.sql`select 1 from holdings where address = ${address} and contract is null and is_open`;
      if (rows.length === 0) throw new Error(`${address} has no opening balance yet`);
    });
    return address;
  }

  async function register(kind, fields = {}) {
    const wish = { chain: "ethereum", kind, address: chain.newAddress().toLowerCase(), ...fields };
    await client.addresses.register([wish]);
    return watched(wish.address);
  }

  async function heldOnChain(address, asset) {
    const { token } = ASSETS[asset];
    if (!token) return BigInt(await chain.rpc("eth_getBalance", address, "latest"));
    const data = encodeFunctionData({ abi: erc20Abi, functionName: "balanceOf", args: [address] });
    return BigInt(await chain.rpc("eth_call", { to: token, data }, "latest"));
  }

  async function accountUnits(account, asset) {
    const row = (await all(client.balances.list())).find((each) => each.account === account && each.asset === asset);
    return unitsOf(row?.balance ?? "0", asset);
  }

  /** Retries a check while the chain goes on, as depth and finality need it to. */
  const whileMining = (check, timeoutMs = 30_000) =>
    expect.poll(() => chain.mine().then(check), { interval: 150, timeout: timeoutMs });

  /** What the chain holds more than its account in the books, by asset. */
  async function unbooked() {
    const rows = Object.keys(ASSETS).map(async (asset) => {
      const held = await Promise.all(ours.map((address) => heldOnChain(address, asset)));
      return [asset, held.reduce((sum, units) => sum + units, 0n) - (await accountUnits("chain:ethereum", asset))];
    });
    return Object.fromEntries(await Promise.all(rows));
  }

  return {
    ...shop,
    chain,
    free,
    adopt,
    heldOnChain,
    accountUnits,
    unbooked,
    whileMining,
    deposit: (fields = {}) => register("deposit", { reference: randomUUID(), ...fields }),
    treasury: (fields = {}) => register("treasury", fields),
    async invoice(amount, asset = "ETH", fields = {}) {
      const made = await invoice({ amount, asset, address: chain.newAddress().toLowerCase(), ...fields });
      const address = await watched(made.address.toLowerCase());
      return { ...made, address };
    },
    notify: (txid, to, asset = "ETH") => notify(txid, to, { contractaddress: ASSETS[asset].token }),
    paymentsTo: async (address) =>
      (await all(client.payments.list({ order: "asc" }))).filter((each) => each.address.toLowerCase() === address),
    openReviews: () => all(client.reviews.list({ status: "open" })),
    /** Kills the watcher, and starts it again once `meanwhile` is done. Resolves with what that gave. */
    async whileDown(meanwhile) {
      await watcher.stop("SIGKILL");
      const result = await meanwhile();
      watcher = await shop.start(["confirmation"]);
      return result;
    },
    expectBooksToEqualChain: () => whileMining(unbooked).toEqual({ ETH: 0n, USDT: 0n }),
    stop: () => shop.stop().then(free.stop),
  };
}
