import { randomBytes } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { join } from "node:path";
import { CONTRACTS } from "../contracts.ts";
import { type Consensus, createMemoryChain } from "../memory-chain.ts";
import type { Inclusion, Payout } from "../sandbox-chain.ts";
import { type StandInNode, type StandInNodeOptions, serveNode } from "../stand-in-node.ts";
import { routeTronApi } from "./api.ts";
import {
  collectibleTransfer,
  failedPayment,
  hexAddress,
  newAddress,
  payment,
  payout,
  type TokenPayment,
  type TronTransaction,
  tokenCall,
  trc10Id,
} from "./transactions.ts";

const GENESIS = {
  mainnet: "00000000000000001ebf88508a03865c71d452e25f4d51194196a1d22b6653dc",
  testnet: "0000000000000000d698d4192c56cb6be724a558448e2684802de4d6cd8690dc",
  shasta: "0000000000000000de1aa88295e1fcf982742f773e0419c5a9c134c994a9059e",
};

export interface TronNodeOptions extends StandInNodeOptions<keyof typeof GENESIS> {
  /** Refuses requests that lack this in `TRON-PRO-API-KEY`. */
  apiKey?: string;
  /** True by default, as on TronGrid. A node of one's own keeps none unless it is told to. */
  keepsInternalTransactions?: boolean;
}

/** A payment's `token` is a TRC-20's address, or `trc10:<id>`. `payAndRevert` of a TRC-20 runs out of energy. */
export interface TronNode extends StandInNode {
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
  const { dir, apiKey, network = "mainnet", keepsInternalTransactions = true } = options;
  const genesis = { hash: GENESIS[network], timeMs: 0 };
  const { view, controls, send } = createMemoryChain({ genesis, seal }, dir && join(dir, `tron-${network}.chain`));
  const decimals = new Map([[hexAddress(network === "mainnet" ? CONTRACTS.tronUsdt : CONTRACTS.nileUsdt), 6]]);
  const node = await serveNode(
    {
      name: "Tron",
      errorBody: (status) => ({ Error: STATUS_CODES[status] }),
      routes: (app) => routeTronApi(app, view, { apiKey, keepsInternalTransactions, decimals }),
    },
    controls,
    options,
  );

  return {
    ...node,
    newAddress,
    pay: async (paid, inclusion) => send(payment(paid), inclusion),
    payAndRevert: async (failed, inclusion) => send(failedPayment(failed), inclusion),
    payWithoutLog: async (call, inclusion) => send(tokenCall("transfer", call, { log: [] }), inclusion),
    approve: async (allowance, inclusion) => send(tokenCall("approve", allowance), inclusion),
    payFromExchange: async (payouts, inclusion) => send(payout(payouts), inclusion),
    sendCollectible: async ({ from = newAddress(), to, tokenId }, inclusion) =>
      send(collectibleTransfer(from, to, tokenId), inclusion),
    async placeToken({ decimals: places, address = newAddress() }) {
      decimals.set(trc10Id(address) ?? hexAddress(address), places);
      return address;
    },
  };
}
