export type { Admin } from "./admin.ts";
export * from "./backup.ts";
export * from "./books-until.ts";
export { checkPostgres } from "./check-postgres.ts";
export { type ReplayResult, replay } from "./replay.ts";
export { restore } from "./restore.ts";
export { retranslate } from "./retranslate.ts";
export { unseal } from "./unseal.ts";
export * from "./verify.ts";
