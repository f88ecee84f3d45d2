import type { Range } from "@hookledger/chains";
import { OutsideError } from "@hookledger/schemas";

const GROWTH = 1.125;

/** Reads as much as the node allows of `wanted`, from its low end or its high end. */
export type ReadPart = <Result>(
  wanted: Range,
  end: "low" | "high",
  read: (part: Range) => Promise<Result>,
) => Promise<{ part: Range; result: Result }>;

/** Any failure halves the range, and it grows again slowly. One that was only too large is tried again at once. */
export function createRangeSizer(maxBlocks: number): ReadPart {
  let limit = maxBlocks;

  return async ({ from, to }, end, read) => {
    for (;;) {
      const blocks = Math.min(Math.floor(limit), to - from + 1);
      const part = end === "low" ? { from, to: from + blocks - 1 } : { from: to - blocks + 1, to };
      try {
        const result = await read(part);
        limit = Math.min(maxBlocks, limit * GROWTH);
        return { part, result };
      } catch (error) {
        limit = Math.ceil(blocks / 2);
        if (blocks === 1 || !(error instanceof OutsideError && error.tooLarge)) throw error;
      }
    }
  };
}
