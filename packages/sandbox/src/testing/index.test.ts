import { freePort as productsFreePort } from "@hookledger/servers";
import { expect, test } from "vitest";
import { freePort } from "./index.ts";

test.each([
  ["the product", productsFreePort],
  ["tests", freePort],
])("no port is handed out twice to %s", async (_, pick) => {
  const ports = await Promise.all(Array.from({ length: 300 }, pick));
  expect(new Set(ports).size).toBe(300);
});
