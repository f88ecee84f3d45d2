export * from "./digest.ts";
export * from "./random-id.ts";
