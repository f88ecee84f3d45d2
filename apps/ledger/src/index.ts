export type { Token } from "./api/authorize.ts";
export * from "./ledger.ts";
export type { DatabaseOptions } from "./store/database.ts";
