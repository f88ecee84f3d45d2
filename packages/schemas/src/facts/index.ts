import { z } from "zod";
import { chainFacts } from "./chain.ts";
import { commandFacts } from "./commands.ts";
import { hostedFacts } from "./hosted.ts";
import { memosWritten } from "./memos.ts";

export * from "./chain.ts";
export * from "./commands.ts";
export * from "./hosted.ts";
export * from "./memos.ts";

export const fact = z.discriminatedUnion("type", [...chainFacts, ...hostedFacts, ...commandFacts, memosWritten]);

/** One provider-neutral statement. The fold reads nothing else. */
export type Fact = z.infer<typeof fact>;
export type FactOf<Type extends Fact["type"]> = Extract<Fact, { type: Type }>;
