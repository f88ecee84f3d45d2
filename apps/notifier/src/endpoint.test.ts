import { expect, test } from "vitest";
import { endpointConfig } from "./endpoint.ts";

const secretOf = (bytes) => `whsec_${Buffer.alloc(bytes, 7).toString("base64")}`;
const problemsOf = (secret) =>
  endpointConfig.safeParse({ url: "http://127.0.0.1:3000", secret }).error?.issues.map(({ message }) => message);

test("each key has 24 to 64 bytes", () => {
  for (const bytes of [24, 32, 64]) expect(problemsOf(secretOf(bytes))).toBeUndefined();
  for (const secret of [secretOf(3), secretOf(23), secretOf(65), [secretOf(32), secretOf(23)]])
    expect(problemsOf(secret)).toEqual([expect.stringContaining("24 to 64 bytes")]);
});
