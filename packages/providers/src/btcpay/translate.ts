import { type FactOf, type HostedStage, type JsonObject, NO_CURRENCY, providerId } from "@hookledger/schemas";
import { readAmount } from "../body/amount.ts";
import { isJsonObject, readJsonObject, readText } from "../body/json.ts";
import { readCurrency, readName, readPayUrl, readReference } from "../body/names.ts";
import { storableFields } from "../body/storable.ts";
import { readTime } from "../body/time.ts";
import { type Sender, type Translation, UnreadableError } from "../source.ts";
import { stageOfEvent, stageOfInvoice } from "./stages.ts";

/** Begins the invoice id of a test delivery. No real id has an underscore. */
export const TEST_MARK = "__test__";
/** One figure for every currency, since a store may price in any. */
const DECIMALS = 18;
const SHOWN = [
  ...["type", "timestamp", "storeId", "invoiceId", "metadata", "manuallyMarked", "overPaid", "partiallyPaid"],
  ...["afterExpiration", "paymentMethodId", "payment", "pullPaymentId", "payoutId", "payoutState", "paymentRequestId"],
  ...["id", "status", "additionalStatus", "amount", "paidAmount", "currency", "createdTime", "expirationTime"],
];

type News = FactOf<"hosted.invoice">;

/** A body is a webhook, or `{ invoice }` with what the API answered. */
export function translate(sender: Sender, storeId: string, body: Uint8Array): Translation {
  const envelope = readJsonObject(body);
  const content = isJsonObject(envelope.invoice) ? envelope.invoice : envelope;
  if (readText(content.storeId) !== storeId) throw new UnreadableError("storeId: is not the source's store_id");
  return content === envelope ? translateEvent(sender, content) : translateInvoice(sender, content);
}

function translateEvent(sender: Sender, event: JsonObject): Translation {
  // Old versions misspell the id that redeliveries share.
  const first = event.originalDeliveryId ?? event.orignalDeliveryId ?? event.deliveryId;
  const deliveryId = readName("originalDeliveryId", first, providerId);
  const type = readName("type", event.type, providerId);
  const isTest = readText(event.invoiceId)?.startsWith(TEST_MARK) ?? false;
  const stage = isTest ? null : stageOfEvent(event);
  if (stage === null) {
    const passedOn = passOn(sender, deliveryId, type, event);
    const fact = isTest ? { ...passedOn, environment: "test" as const } : passedOn;
    return { identity: [deliveryId], facts: [{ ...fact, needsReview: !isTest && type === "InvoiceRefund" }] };
  }
  const news = unpriced(sender, readName("invoiceId", event.invoiceId, providerId), stage, event);
  if (type === "InvoiceInvalid") return invalidated(sender, news);
  const paid = { paidAt: readTime(event.timestamp), extraPaymentId: surplus(event.overPaid === true) };
  return { identity: [deliveryId], facts: [stage === "paid" ? { ...news, ...paid } : news] };
}

function translateInvoice(sender: Sender, invoice: JsonObject): Translation {
  const stage = stageOfInvoice(invoice);
  if (stage === null) throw new UnreadableError("status: is unknown");
  const id = readName("id", invoice.id, providerId);
  // A top-up has no price until it is paid. Naming that of an invalid invoice could release a held payment.
  const isPriced = invoice.status !== "Invalid" && (invoice.type !== "TopUp" || stage === "paid");
  const news: News = {
    ...unpriced(sender, id, stage, invoice),
    asset: readCurrency("currency", invoice.currency),
    units: isPriced ? readAmount("amount", invoice.amount, DECIMALS) : null,
    expiresAt: readTime(invoice.expirationTime),
    payUrl: readPayUrl(invoice.checkoutLink),
    extraPaymentId: surplus(stage === "paid" && invoice.additionalStatus === "PaidOver"),
  };
  const hasNoMoney = /^[0.]+$/.test(readText(invoice.paidAmount) ?? "");
  if (invoice.status === "Invalid" && !hasNoMoney) return invalidated(sender, news);
  return { identity: ["read", id, stage, news.extraPaymentId, String(news.units)], facts: [news] };
}

/** It may have been credited already, so a person looks. The webhook and the API share one identity, and so one review. */
function invalidated(sender: Sender, news: News): Translation {
  const review = { ...passOn(sender, news.providerId, "InvoiceInvalid", news.object), needsReview: true };
  return { identity: ["invalid", news.providerId], facts: [news, review] };
}

function unpriced(sender: Sender, id: string, stage: HostedStage, content: JsonObject): News {
  return {
    type: "hosted.invoice",
    ...sender,
    providerId: id,
    stage,
    reference: readReference("metadata.orderId", isJsonObject(content.metadata) ? content.metadata.orderId : null),
    asset: NO_CURRENCY,
    decimals: DECIMALS,
    ...{ units: null, expiresAt: null, paidAt: null, payUrl: null, extraPaymentId: null },
    object: storableFields(content, SHOWN),
  };
}

function passOn(sender: Sender, id: string, eventType: string, content: JsonObject): FactOf<"provider.event"> {
  const object = storableFields(content, SHOWN);
  return { type: "provider.event", ...sender, providerId: id, eventType, object, needsReview: false };
}

/** An invoice has one surplus, however often it is reported. */
function surplus(isOverpaid: boolean): string | null {
  return isOverpaid ? "surplus" : null;
}
