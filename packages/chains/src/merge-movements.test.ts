import { movement } from "@hookledger/schemas";
import { expect, test } from "vitest";
import { mergeMovements } from "./merge-movements.ts";

const moved = (units, changes = {}) => ({ from: "a", to: "b", contract: "c", tokenId: null, units, ...changes });

test("adds up what takes one route, keeps other routes apart, and leaves out nothing moved", () => {
  const others = [{ from: "x" }, { to: "x" }, { contract: null }, { tokenId: "1" }].map((route) => moved(1n, route));
  expect(mergeMovements([moved(60n), ...others, moved(0n, { to: "y" }), moved(40n)])).toEqual([moved(100n), ...others]);
});

test("a token that logs absurd sums still makes a movement that the log can hold", () => {
  const [merged] = mergeMovements(Array(20).fill(moved(2n ** 256n - 1n)));
  expect(movement.safeParse(merged).success).toBe(true);
});
