export * from "./start-reconciler.ts";
