export * from "./api-error.ts";
export * from "./client.ts";
export type { ClientOptions, WriteOptions } from "./transport.ts";
