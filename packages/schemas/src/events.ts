import { z } from "zod";
import type { InvoiceView, PaymentView, ReviewView, TransferView } from "./api/views.ts";
import { type Environment, type JsonObject, jsonObject } from "./primitives.ts";

export interface ProviderEventView {
  source: string;
  provider: string;
  environment: Environment;
  id: string;
  type: string;
  /** The provider's own event. */
  event: JsonObject;
}

type Typed<Type extends string, Data> = { [Each in Type]: { type: Each | `test.${Each}`; data: Data } }[Type];

export type EventBody =
  | Typed<`payment.${PaymentView["status"]}`, PaymentView>
  | Typed<`invoice.${InvoiceView["status"] | "reversed"}`, InvoiceView>
  | Typed<`transfer.${TransferView["status"]}`, TransferView>
  | Typed<`review.${"opened" | "resolved" | "refunded" | "withdrawn"}`, ReviewView>
  | Typed<"provider.event", ProviderEventView>;

/** CloudEvents 1.0. */
export const eventView = z
  .object({
    specversion: z.literal("1.0"),
    id: z.string(),
    source: z.literal("hookledger"),
    type: z.string(),
    subject: z.string().describe("The NATS subject."),
    time: z.string().meta({ format: "date-time" }),
    datacontenttype: z.literal("application/json"),
    sequence: z.int().describe("Its place in the EVENTS stream."),
    data: jsonObject,
  })
  .meta({ id: "Event" });

export type LedgerEvent = Omit<z.infer<typeof eventView>, "type" | "data"> & EventBody;
