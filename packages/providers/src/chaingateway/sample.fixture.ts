import { signText } from "@hookledger/crypto";
import { networkOf, type Sample } from "../sample.fixture.ts";

export const NOTIFICATION = {
  id: "0b6f1c1e-5d0a-4c47-9d5e-0a4a7b1f2c3d",
  webhook_id: "5e8d2a90-77c1-4f0b-8a36-b1c2d3e4f5a6",
  txid: `0x${"ab".repeat(32)}`,
  from: `0x${"f1".repeat(20)}`,
  to: `0x${"a2".repeat(20)}`,
  contractaddress: `0x${"c3".repeat(20)}`,
  tokenid: null,
  type: "ERC20",
  amount: 100,
  blocknumber: "21000000",
  datetime: "2027-01-01 10:30:00",
};

export const chaingatewaySample: Sample = {
  config: { provider: "chaingateway", chain: "ethereum" },
  network: networkOf("eip155:1", "ethereum", "evm"),
  body: (serial) => ({ ...NOTIFICATION, txid: `0x${serial.toString(16).padStart(64, "0")}` }),
  keys: Object.keys(NOTIFICATION),
  unreadable: '{"txid": "pending"}',
  signatureHeader: "x-signature",
  sign: (secret, body) => ({ "x-signature": signText(secret, JSON.parse(Buffer.from(body).toString()).txid) }),
};
