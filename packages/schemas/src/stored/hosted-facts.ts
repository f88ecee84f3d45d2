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

const sender = { source: name, provider: name, environment };

/** The provider's own id for an invoice, a payment or an event. */
export const providerId = text(255);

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
  }),
] as const;

/** ISO 4217's code for no currency. It is a hosted invoice's asset until its provider has told the price. */
export const NO_CURRENCY = "XXX";
