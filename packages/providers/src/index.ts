export * from "./delivery-record.ts";
export * from "./registry.ts";
export type { Delivery, Source, Verdict } from "./source.ts";
