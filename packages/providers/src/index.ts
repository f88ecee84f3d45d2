export * from "./api/provider-api.ts";
export * from "./delivery-record.ts";
export * from "./registry.ts";
export type { Delivery, SignedSample, Source, Verdict } from "./source.ts";
