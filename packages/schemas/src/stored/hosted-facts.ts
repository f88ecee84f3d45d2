import { z } from "zod";
import { assetSymbol, decimals, environment, instant, jsonObject, name, reference, text, units } from "./values.ts";

/** A hosted invoice only moves forward through these, in whatever order its news arrives. */
export const HOSTED_STAGES = [
  "created",
  "awaiting",
  "processing",
  "underpaid",
  "expired",
  "partially_paid",
  "paid",
] as const;
export type HostedStage = (typeof HOSTED_STAGES)[number];

export function isAhead(stage: HostedStage, of: HostedStage): boolean {
  return HOSTED_STAGES.indexOf(stage) > HOSTED_STAGES.indexOf(of);
}

/** The provider is still waiting for money, or for its confirmation. */
export function isPending(stage: HostedStage): boolean {
  return isAhead("expired", stage);
}

const sender = { source: name, provider: name, environment };

/** The provider's own id for an invoice, a payment or an event. */
export const providerId = text(255);

/** The `extraPaymentId` for more than the price, where the provider does not say how much more. */
export const SURPLUS = "surplus";

/** All that had arrived for an invoice at some time, in the invoice's asset. */
const hostedTotal = z.object({
  units,
  at: instant.nullable(),
  /** Its last payment came after the invoice had expired. */
  late: z.boolean(),
  /** The provider's id for that payment. */
  paymentId: providerId.nullable(),
});
export type HostedTotal = z.infer<typeof hostedTotal>;

const hostedMoney = z.object({
  /** Part of the invoice's identity, where one server has several stores. */
  storeId: providerId.nullable(),
  /** Oldest first: the total after each payment, or only the latest where the provider lists no payments. */
  totals: z.array(hostedTotal),
  /** Later news can only add totals after these, and none that is on time and short of the price. */
  final: z.boolean(),
  /** Money has come toward the price, and the news has no figure for it. */
  unstated: z.boolean(),
  /** Without `paidAt`: the latest time at which a paid invoice can have been paid. */
  paidBy: instant.nullable(),
  /** A payment whose worth only the provider's API can tell. */
  paymentId: providerId.nullable(),
  /** The size of the payment `extraPaymentId` in its own coin. It is only compared with earlier news of that payment. */
  extraSize: units.nullable(),
});
export type HostedMoney = z.infer<typeof hostedMoney>;

export const hostedFacts = [
  /** The signed state of an invoice that the provider hosts. */
  z.object({
    type: z.literal("hosted.invoice"),
    ...sender,
    providerId,
    stage: z.enum(HOSTED_STAGES),
    reference: reference.nullable(),
    asset: assetSymbol,
    decimals,
    /** The price, which `paid` credits. A `paid` without one is held until the provider or an operator names it. */
    units: units.nullable(),
    expiresAt: instant.nullable(),
    paidAt: instant.nullable(),
    payUrl: text(2048).nullable(),
    /** The provider's own object, which is shown and never read. */
    object: jsonObject,
    /** The provider's id for a further payment to this invoice, of an amount that it does not state. */
    extraPaymentId: providerId.nullable(),
    /** Absent in the facts of release 0.1.0, whose invoices go by their source's name and whose money by the stage. */
    money: hostedMoney.optional(),
  }),
  /** A signed event that has no rule here. */
  z.object({
    type: z.literal("provider.event"),
    ...sender,
    providerId,
    eventType: text(255),
    object: jsonObject,
    /** Money arrived that the books can't put a figure on, so a person has to look. */
    needsReview: z.boolean(),
    /** Absent in the facts of release 0.1.0, whose events take their id from their record. */
    identity: z
      .object({
        storeId: providerId.nullable(),
        /** What that release made the record's key from, beside the source's name. */
        keyParts: z.array(text(255).nullable()),
      })
      .optional(),
  }),
] as const;

/** ISO 4217's code for no currency. It is a hosted invoice's asset until its provider has told the price. */
export const NO_CURRENCY = "XXX";
