import { networkOf, type Sample } from "../sample.fixture.ts";
import { sign } from "./signature.ts";

export const ROW = {
  hash: `0x${"ab".repeat(32)}`,
  fromAddress: `0x${"f1".repeat(20)}`,
  toAddress: `0x${"a2".repeat(20)}`,
  category: "token",
  value: 100,
  erc721TokenId: null,
  rawContract: { rawValue: "0x05f5e100", address: `0x${"c3".repeat(20)}`, decimals: 6 },
  log: { logIndex: "0x1", removed: false },
};

export function activityOf(activity, { id = "whevt_1", network = "ETH_MAINNET" } = {}) {
  return { webhookId: "wh_1", id, type: "ADDRESS_ACTIVITY", event: { network, activity } };
}

export const alchemySample: Sample = {
  config: { provider: "alchemy", chain: "ethereum" },
  hasNoApi: true,
  network: networkOf("eip155:1", "ethereum", "evm"),
  body: (serial) => activityOf([ROW], { id: `whevt_${serial}` }),
  keys: ["id", "type", "event", "network", "activity", "rawValue", "address", "removed", ...Object.keys(ROW)],
  unreadable: '{"id": "whevt_1", "type": ',
  signatureHeader: "x-alchemy-signature",
  sign,
};
