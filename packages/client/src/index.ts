export * from "./api.ts";
export * from "./subscribe.ts";
