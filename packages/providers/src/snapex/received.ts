import type { JsonObject } from "@hookledger/schemas";
import { isJsonObject, readText } from "../body/json.ts";
import { readWord } from "../body/names.ts";

// SnapEX states what has arrived only in the payer's coin, with no rate. That can show that there is money for a person
// to look at, and never what it is worth. Nothing is booked from it, so floats will do.

const DOLLAR_COINS = ["usdt", "usdc"];
/** A dollar coin's rate, and the rounding of what the payer is asked for, stay within this. */
const SURPLUS_FROM = 1.02;

export function receivedText({ payment }: JsonObject): string | null {
  return isJsonObject(payment) ? readText(payment.received_amount) : null;
}

export function hasReceived(invoice: JsonObject): boolean {
  return Number(receivedText(invoice)) > 0;
}

export function isOverpaid(invoice: JsonObject): boolean {
  const symbol = isJsonObject(invoice.payment) ? readWord(invoice.payment.symbol) : null;
  const charge = Number(readText(invoice.charge_usd ?? invoice.amount_usd) ?? Number.NaN);
  return DOLLAR_COINS.includes(symbol ?? "") && Number(receivedText(invoice)) > charge * SURPLUS_FROM;
}
