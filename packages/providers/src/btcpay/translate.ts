import { shortDigest } from "@hookledger/crypto";
import {
  type FactOf,
  type HostedMoney,
  type HostedStage,
  type JsonObject,
  NO_CURRENCY,
  providerId,
  SURPLUS,
  stringifyWithUnits,
} from "@hookledger/schemas";
import { readAmountDown } from "../body/amount.ts";
import { isJsonObject, readJsonObject, readText } from "../body/json.ts";
import { readCurrency, readName, readPayUrl, readReference } from "../body/names.ts";
import { storableFields } from "../body/storable.ts";
import { readTime } from "../body/time.ts";
import { PRICE_DECIMALS } from "../body/worth.ts";
import { NO_MONEY, passOn } from "../hosted-facts.ts";
import { type Sender, type Translation, UnreadableError } from "../source.ts";
import { stageOfEvent, stageOfInvoice } from "./stages.ts";
import { readTotals } from "./totals.ts";

/** Begins the invoice id of a test delivery. No real id has an underscore. */
export const TEST_MARK = "__test__";
const SHOWN = [
  ...["type", "timestamp", "storeId", "invoiceId", "metadata", "manuallyMarked", "overPaid", "partiallyPaid"],
  ...["afterExpiration", "paymentMethodId", "payment", "pullPaymentId", "payoutId", "payoutState", "paymentRequestId"],
  ...["id", "status", "additionalStatus", "amount", "paidAmount", "currency", "createdTime", "expirationTime"],
];

type News = FactOf<"hosted.invoice"> & { money: HostedMoney };

/** A body is a webhook, or `{ invoice, methods, readAt }` with what the API answered. */
export function translate(sender: Sender, storeId: string, body: Uint8Array): Translation {
  const envelope = readJsonObject(body);
  const content = isJsonObject(envelope.invoice) ? envelope.invoice : envelope;
  if (readText(content.storeId) !== storeId) throw new UnreadableError("storeId: is not the source's store_id");
  return content === envelope
    ? translateEvent(sender, storeId, content)
    : translateInvoice(sender, storeId, { ...envelope, invoice: content });
}

function translateEvent(sender: Sender, storeId: string, event: JsonObject): Translation {
  // Old versions misspell the id that redeliveries share.
  const first = event.originalDeliveryId ?? event.orignalDeliveryId ?? event.deliveryId;
  const id = readName("originalDeliveryId", first, providerId);
  const identity = [id];
  const type = readName("type", event.type, providerId);
  const isTest = readText(event.invoiceId)?.startsWith(TEST_MARK) ?? false;
  const stage = isTest ? null : stageOfEvent(event);
  if (stage === null) {
    const [object, needsReview] = [storableFields(event, SHOWN), !isTest && type === "InvoiceRefund"];
    const from: Sender = isTest ? { ...sender, environment: "test" } : sender;
    return { identity, facts: [passOn(from, { id, type, object, needsReview, identity, storeId })] };
  }

  const news = unpriced(sender, storeId, readName("invoiceId", event.invoiceId, providerId), stage, event);
  if (type === "InvoiceInvalid") return { identity, facts: [news, invalidated(sender, storeId, news)] };
  if (type === "InvoicePaymentSettled" && isJsonObject(event.payment)) {
    const paymentId = readName("payment.id", event.payment.id, providerId);
    return { identity, facts: [{ ...news, money: { ...news.money, paymentId } }] };
  }
  const paid = { paidAt: readTime(event.timestamp), extraPaymentId: event.overPaid === true ? SURPLUS : null };
  return { identity, facts: [stage === "paid" ? { ...news, ...paid } : news] };
}

function translateInvoice(sender: Sender, storeId: string, answer: { invoice: JsonObject } & JsonObject): Translation {
  const { invoice } = answer;
  const stage = stageOfInvoice(invoice);
  if (stage === null) throw new UnreadableError("status: is unknown");
  const id = readName("id", invoice.id, providerId);
  const asset = readCurrency("currency", invoice.currency);
  const isInvalid = invoice.status === "Invalid";
  // A top-up has no price until it is paid. Naming that of an invalid invoice could release a held payment.
  const isPriced = !isInvalid && (invoice.type !== "TopUp" || stage === "paid");
  // A top-up's price is its first payment times a rate, with up to 28 decimals.
  const units = isPriced ? readAmountDown("amount", invoice.amount, PRICE_DECIMALS) : null;
  const expiresAt = readTime(invoice.expirationTime);
  const { totals, final } = readTotals(answer, asset);
  const completing = totals.find((total) => units !== null && total.units >= units) ?? totals.at(-1);
  const news: News = {
    ...unpriced(sender, storeId, id, stage, invoice),
    asset,
    units,
    expiresAt,
    payUrl: readPayUrl(invoice.checkoutLink),
    extraPaymentId: stage === "paid" && invoice.additionalStatus === "PaidOver" ? SURPLUS : null,
    money: {
      ...NO_MONEY,
      storeId,
      totals,
      // An invalid invoice may settle after all, and a marked one is a person's doing.
      final: final && !isInvalid && invoice.additionalStatus !== "Marked",
      paidBy: stage === "paid" ? (completing?.at ?? expiresAt) : null,
    },
  };
  const hasNoMoney = /^[0.]+$/.test(readText(invoice.paidAmount) ?? "");
  const facts = isInvalid && !hasNoMoney ? [news, invalidated(sender, storeId, news)] : [news];
  const figures = shortDigest(stringifyWithUnits([units, news.extraPaymentId, news.money, facts.length]));
  return { identity: ["read", id, stage, figures], facts };
}

/** It may have been credited already, so a person looks. The webhook and the API share one event, and so one review. */
function invalidated(sender: Sender, storeId: string, { providerId: id, object }: News): FactOf<"provider.event"> {
  return passOn(sender, { id, type: "InvoiceInvalid", object, needsReview: true, identity: ["invalid", id], storeId });
}

function unpriced(sender: Sender, storeId: string, id: string, stage: HostedStage, content: JsonObject): News {
  return {
    type: "hosted.invoice",
    ...sender,
    providerId: id,
    stage,
    reference: readReference("metadata.orderId", isJsonObject(content.metadata) ? content.metadata.orderId : null),
    asset: NO_CURRENCY,
    decimals: PRICE_DECIMALS,
    ...{ units: null, expiresAt: null, paidAt: null, payUrl: null, extraPaymentId: null },
    object: storableFields(content, SHOWN),
    money: { ...NO_MONEY, storeId },
  };
}
