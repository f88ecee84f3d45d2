import { type FactOf, type HostedStage, type JsonObject, providerId } from "@hookledger/schemas";
import { readAmount } from "../body/amount.ts";
import { readJsonObject, readText } from "../body/json.ts";
import { readCurrency, readName, readReference, readWord } from "../body/names.ts";
import { storableFields, storableObject } from "../body/storable.ts";
import { readTime } from "../body/time.ts";
import { type Sender, type Translation, UnreadableError } from "../source.ts";
import { signedPart } from "./signature.ts";

/** Begins the id of a sample, which is test money at any source. Real ids are digits. */
export const SAMPLE_MARK = "sample";
/** One figure for every currency, since a price may be in any. */
const DECIMALS = 18;
/** A float's digits can run far past a coin's decimals. */
const COIN_DECIMALS = 36;
const WHOLE_BPS = 10_000n;
const SHOWN = [
  ...["payment_id", "parent_payment_id", "invoice_id", "purchase_id", "order_id", "order_description"],
  ...["payment_status", "price_amount", "price_currency", "pay_amount", "actually_paid", "pay_currency", "pay_address"],
  ...["outcome_amount", "outcome_currency", "fee", "payin_hash", "created_at", "updated_at"],
];

export const STAGE_OF_STATUS = new Map<string | null, HostedStage>([
  ["waiting", "awaiting"],
  ["confirming", "processing"],
  ["confirmed", "processing"],
  ["sending", "processing"],
  ["partially_paid", "partially_paid"],
  ["finished", "paid"],
  ["failed", "expired"],
  ["expired", "expired"],
  ["cancelled", "expired"],
  ["refunded", "expired"],
]);

/** Each payment is an invoice of its own, so that a second one for the same order is never taken for a repeat. */
export function translate(account: Sender, toleranceBps: number, body: Uint8Array): Translation {
  const payment = readJsonObject(signedPart(body));
  if (payment.payment_id === undefined) return translateOther(account, payment);

  const id = readName("payment_id", payment.payment_id, providerId);
  const sender: Sender = id.startsWith(SAMPLE_MARK) ? { ...account, environment: "test" } : account;
  const status = readWord(payment.payment_status);
  const stated = STAGE_OF_STATUS.get(status);
  if (!stated) throw new UnreadableError("payment_status: is unknown");
  const stage = stated === "paid" && isShort(sender, toleranceBps, payment) ? "partially_paid" : stated;
  const object = storableFields(payment, SHOWN);

  const news: FactOf<"hosted.invoice"> = {
    type: "hosted.invoice",
    ...sender,
    providerId: id,
    stage,
    reference: readReference("order_id", payment.order_id),
    asset: readCurrency("price_currency", payment.price_currency),
    decimals: DECIMALS,
    units: readAmount("price_amount", payment.price_amount, DECIMALS),
    expiresAt: null,
    paidAt: stage === "paid" ? readTime(payment.updated_at) : null,
    payUrl: null,
    object,
    extraPaymentId: null,
  };
  const fact = readText(payment.parent_payment_id) === null ? news : asFurtherDeposit(news, payment);
  const refund = { ...passOn(sender, id, "payment.refunded", object), needsReview: true };
  return { identity: [id, status, stage], facts: status === "refunded" ? [fact, refund] : [fact] };
}

/** A repeated or wrong-asset deposit is `finished` whatever its size, so its price says nothing of its worth. */
function asFurtherDeposit(news: FactOf<"hosted.invoice">, payment: JsonObject): FactOf<"hosted.invoice"> {
  const hasArrived = news.stage === "paid" || news.stage === "partially_paid";
  return {
    ...news,
    providerId: readName("parent_payment_id", payment.parent_payment_id, providerId),
    ...{ stage: "created", units: null, paidAt: null },
    extraPaymentId: hasArrived ? news.providerId : null,
  };
}

/** A short payment can be finished by hand, or by a setting of the account. */
function isShort({ environment }: Sender, toleranceBps: number, payment: JsonObject): boolean {
  const asked = readAmount("pay_amount", payment.pay_amount, COIN_DECIMALS);
  const paid = readAmount("actually_paid", payment.actually_paid, COIN_DECIMALS);
  // The sandbox finishes a payment with no coins sent.
  if (asked === null || paid === null || (environment === "test" && paid === 0n)) return false;
  return paid * WHOLE_BPS < asked * (WHOLE_BPS - BigInt(toleranceBps));
}

/** Withdrawals and recurring payments come to the same URL. */
function translateOther(sender: Sender, event: JsonObject): Translation {
  if (event.id === undefined) throw new UnreadableError("payment_id: is missing");
  const id = readName("id", event.id, providerId);
  const status = readName("status", readWord(event.status), providerId);
  return { identity: ["other", id, status, null], facts: [passOn(sender, id, status, storableObject(event))] };
}

function passOn(sender: Sender, id: string, eventType: string, object: JsonObject): FactOf<"provider.event"> {
  return { type: "provider.event", ...sender, providerId: id, eventType, object, needsReview: false };
}
