import { createHmac } from "node:crypto";
import { randomId } from "@hookledger/crypto";
import type { Payment } from "../../chains/sandbox-chain.ts";
import type { Delivery } from "../delivery.ts";

const TRANSFER_TOPIC = "0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef";

export interface AlchemyTransfer extends Payment {
  txid: string;
  /** A token transfer's block has left the chain. */
  removed?: boolean;
}

/** The body of an Address Activity webhook. Alchemy has no API that Hookledger calls, so this is all of its stand-in. */
export function buildAlchemyActivity(transfers: AlchemyTransfer[], network = "ETH_MAINNET"): object {
  const activity = transfers.map(({ txid, from, to, token, amountUnits, removed = false }, index) => ({
    blockNum: "0x1",
    hash: txid,
    fromAddress: from?.toLowerCase() ?? `0x${"11".repeat(20)}`,
    toAddress: to.toLowerCase(),
    category: token ? "token" : "external",
    erc721TokenId: null,
    erc1155Metadata: null,
    rawContract: { rawValue: `0x${amountUnits.toString(16)}`, address: token?.toLowerCase() },
    value: Number(amountUnits) / 1e6,
    asset: token ? "USDT" : "ETH",
    typeTraceAddress: null,
    log: token && {
      address: token.toLowerCase(),
      topics: [TRANSFER_TOPIC, word(from ?? "0x0"), word(to)],
      data: word(`0x${amountUnits.toString(16)}`),
      blockNumber: "0x1",
      blockHash: word("0x1"),
      transactionHash: txid,
      transactionIndex: `0x${index.toString(16)}`,
      logIndex: `0x${index.toString(16)}`,
      removed,
    },
  }));
  const envelope = { webhookId: "wh_standin", id: randomId("whevt"), createdAt: new Date().toISOString() };
  return { ...envelope, type: "ADDRESS_ACTIVITY", event: { network, activity } };
}

function word(hex: string): string {
  return `0x${hex.slice(2).toLowerCase().padStart(64, "0")}`;
}

export function signAlchemyActivity(activity: object, signingKey: string): Delivery {
  const body = JSON.stringify(activity);
  const signature = createHmac("sha256", signingKey).update(body).digest("hex");
  return { headers: { "content-type": "application/json", "x-alchemy-signature": signature }, body };
}
