import { createHmac } from "node:crypto";
import { randomId } from "@hookledger/crypto";
import type { Payment } from "../../chains/sandbox-chain.ts";
import type { Delivery } from "../delivery.ts";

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
    log: token && { address: token.toLowerCase(), transactionHash: txid, logIndex: `0x${index.toString(16)}`, removed },
  }));
  const envelope = { webhookId: "wh_standin", id: randomId("whevt"), createdAt: new Date().toISOString() };
  return { ...envelope, type: "ADDRESS_ACTIVITY", event: { network, activity } };
}

export function signAlchemyActivity(activity: object, signingKey: string): Delivery {
  const body = JSON.stringify(activity);
  const signature = createHmac("sha256", signingKey).update(body).digest("hex");
  return { headers: { "content-type": "application/json", "x-alchemy-signature": signature }, body };
}
