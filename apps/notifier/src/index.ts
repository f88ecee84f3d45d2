export type { Endpoint } from "./endpoint.ts";
export * from "./start-notifier.ts";
