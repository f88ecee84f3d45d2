import { randomBytes } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { join } from "node:path";
import { CONTRACTS } from "../contracts.ts";
import { type Consensus, createMemoryChain } from "../memory-chain.ts";
import type { Inclusion, Payment, Payout } from "../sandbox-chain.ts";
import { type StandInNode, type StandInNodeOptions, serveNode } from "../stand-in-node.ts";
import { assetOf, createAccounts, type Moment, TRX } from "./accounts.ts";
import { routeTronApi } from "./api.ts";
import { routeGateway, type Traffic } from "./gateway.ts";
import { routeHistory } from "./history.ts";
import { DEFAULT_QUIRKS, type TronQuirks } from "./quirks.ts";
import {
  collectibleTransfer,
  failedPayment,
  hexAddress,
  newAddress,
  payment,
  payout,
  type Staking,
  staking,
  type TokenPayment,
  type TronTransaction,
  tokenCall,
} from "./transactions.ts";

const GENESIS = {
  mainnet: "00000000000000001ebf88508a03865c71d452e25f4d51194196a1d22b6653dc",
  testnet: "0000000000000000d698d4192c56cb6be724a558448e2684802de4d6cd8690dc",
  shasta: "0000000000000000de1aa88295e1fcf982742f773e0419c5a9c134c994a9059e",
};

/** In sun: what mainnet charges a sender who has staked nothing. */
const FEES = { transfer: 268_000n, activatingTransfer: 1_100_000n, call: 3_345_000n };

export interface TronNodeOptions extends StandInNodeOptions<keyof typeof GENESIS>, Partial<TronQuirks> {
  /** Refuses requests that lack this in `TRON-PRO-API-KEY`. */
  apiKey?: string;
}

/** A `token` is a TRC-20's address, or `trc10:<id>`. Without it, TRX is meant. */
type Holding = { address: string; token?: string };

/**
 * `payAndRevert` of a TRC-20 runs out of energy. A `from` that lacks what it sends is first paid the rest by a stranger,
 * in the same block. It pays the fee if it has the TRX left, and otherwise runs on free bandwidth or lent energy.
 */
export interface TronNode extends StandInNode {
  /** They may be changed at any time. */
  quirks: TronQuirks;
  traffic: Traffic;
  /** The true balance, with what is pending. */
  balanceOf(holding: Holding): Promise<bigint>;
  /** Adds to a balance, or takes from it, with no transaction, as a token that rebases or is seized does. */
  adjustBalance(change: Holding & { byUnits: bigint }): Promise<void>;
  /** Makes the node give a wrong balance, until it is called with null. */
  misreportBalance(holding: Holding, units: bigint | null): void;
  /** Moves TRX out of an address's balance or into it, with no transfer. */
  stake(staking: Staking, inclusion?: Inclusion): Promise<string>;
  /** Makes a token's decimals known until `stop`, at a new address by default, and resolves with that address. */
  placeToken(token: { decimals: number; address?: string }): Promise<string>;
  /** A TRC-20 transfer that succeeds and logs nothing. */
  payWithoutLog(payment: TokenPayment, inclusion?: Inclusion): Promise<string>;
  /** Logs an Approval with `to` as the spender. */
  approve(allowance: TokenPayment, inclusion?: Inclusion): Promise<string>;
  /** A TRC-721 transfer, logged by `CONTRACTS.tronCollectible`. */
  sendCollectible(transfer: { to: string; tokenId: bigint; from?: string }, inclusion?: Inclusion): Promise<string>;
  /** One transaction in which `CONTRACTS.tronExchange` pays them all. TRX and TRC-10 move by internal transactions. */
  payFromExchange(payouts: Payout[], inclusion?: Inclusion): Promise<string>;
  /** `to` itself calls `CONTRACTS.tronExchange`, which pays it. */
  withdrawFromExchange(payout: Payout, inclusion?: Inclusion): Promise<string>;
  /** `from` sends TRX to `CONTRACTS.tronExchange`, which passes it on in the same transaction. */
  payThroughExchange(payment: Omit<Payment, "token"> & { from: string }, inclusion?: Inclusion): Promise<string>;
}

const seal: Consensus<TronTransaction>["seal"] = (draft, rivals) => {
  let { timeMs } = draft;
  // Blocks of one height are made in different slots, so they never share a time.
  for (const taken of rivals.map((rival) => rival.timeMs).sort((one, other) => one - other)) {
    if (taken === timeMs) timeMs++;
  }
  return { ...draft, timeMs, hash: draft.number.toString(16).padStart(16, "0") + randomBytes(24).toString("hex") };
};

export async function startTronNode(options: TronNodeOptions = {}): Promise<TronNode> {
  const { dir, apiKey, network = "mainnet", port, blockTimeSeconds, ...chosen } = options;
  const quirks = { ...DEFAULT_QUIRKS, hasMulticall: network === "mainnet", ...chosen };
  const traffic: Traffic = { byPath: {}, busiestSecond: 0, refused: 0 };
  const genesis = { hash: GENESIS[network], timeMs: 0 };
  const chain = createMemoryChain({ genesis, seal }, dir && join(dir, `tron-${network}.chain`));
  const accounts = createAccounts(chain.view);
  for (const transaction of chain.everSent()) accounts.add(transaction);
  const decimals = new Map([[hexAddress(network === "mainnet" ? CONTRACTS.tronUsdt : CONTRACTS.nileUsdt), 6]]);
  const misreported = new Map<string, Map<string, bigint>>();

  const held = (address: string, asset: string): bigint => accounts.balancesOf(address, "latest").get(asset) ?? 0n;
  const balancesOf = (address: string, moment: Moment): Map<string, bigint> =>
    new Map([...accounts.balancesOf(address, moment), ...(misreported.get(address) ?? [])]);
  const sentBy = (address: string, moment: Moment): TronTransaction[] =>
    accounts.transactionsOf(address, moment).filter(({ value }) => value.owner_address === address);

  /** The fee is undefined where a named sender can't pay it. */
  function feeOf(
    { value, result }: TronTransaction,
    { from, token, amountUnits }: Partial<Payment>,
  ): bigint | undefined {
    const isNew = typeof value.to_address === "string" && !accounts.balancesOf(value.to_address, "latest").has(TRX);
    const fee = value.contract_address ? FEES.call : isNew ? FEES.activatingTransfer : FEES.transfer;
    const sent = token || result !== "SUCCESS" ? 0n : (amountUnits ?? 0n);
    return !from || held(value.owner_address, TRX) >= sent + fee ? fee : undefined;
  }

  function send(transaction: TronTransaction, inclusion?: Inclusion, paid: Partial<Payment> = {}): Promise<string> {
    const charged = { ...transaction, fee: feeOf(transaction, paid) };
    accounts.add(charged);
    return chain.send(charged, inclusion);
  }

  async function spend(transaction: TronTransaction, paid: Payment, inclusion?: Inclusion): Promise<string> {
    const { from, token, amountUnits } = paid;
    const lacking = from ? amountUnits - held(hexAddress(from), assetOf(token)) : 0n;
    if (from && lacking > 0n) await send(payment({ to: from, token, amountUnits: lacking }), { pending: true });
    return send(transaction, inclusion, paid);
  }

  const node = await serveNode(
    {
      name: "Tron",
      errorBody: (status) => ({ Error: STATUS_CODES[status] }),
      routes(app) {
        routeGateway(app, quirks, traffic, apiKey);
        routeTronApi(app, chain.view, { quirks, decimals, balancesOf, sentBy });
        routeHistory(app, chain.view, accounts, quirks);
      },
    },
    chain.controls,
    { port, blockTimeSeconds },
  );

  return {
    ...node,
    quirks,
    traffic,
    newAddress,
    pay: (paid, inclusion) => spend(payment(paid), paid, inclusion),
    payAndRevert: async (failed, inclusion) => send(failedPayment(failed), inclusion, failed),
    payWithoutLog: async (call, inclusion) => send(tokenCall("transfer", call, { log: [] }), inclusion, call),
    approve: async (allowance, inclusion) => send(tokenCall("approve", allowance), inclusion, allowance),
    payFromExchange: async (payouts, inclusion) => send(payout(payouts), inclusion),
    payThroughExchange: (paid, inclusion) => spend(payout([paid], paid.from, paid.amountUnits), paid, inclusion),
    withdrawFromExchange: async (paid, inclusion) => send(payout([paid], paid.to), inclusion, { from: paid.to }),
    sendCollectible: async ({ from, to, tokenId }, inclusion) =>
      send(collectibleTransfer(from ?? newAddress(), to, tokenId), inclusion, { from }),
    async stake(staked, inclusion) {
      const amountUnits = staked.action === "stake" ? staked.amountUnits : 0n;
      return spend(staking(staked), { from: staked.address, to: staked.address, amountUnits }, inclusion);
    },
    balanceOf: async ({ address, token }) => held(hexAddress(address), assetOf(token)),
    adjustBalance: async ({ address, token, byUnits }) => accounts.adjust(hexAddress(address), assetOf(token), byUnits),
    misreportBalance({ address, token }, units) {
      const wrong = misreported.get(hexAddress(address)) ?? new Map();
      if (units === null) wrong.delete(assetOf(token));
      else wrong.set(assetOf(token), units);
      misreported.set(hexAddress(address), wrong);
    },
    async placeToken({ decimals: places, address = newAddress() }) {
      decimals.set(assetOf(address), places);
      return address;
    },
  };
}
