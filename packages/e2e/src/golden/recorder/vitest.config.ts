import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: fileURLToPath(new URL(".", import.meta.url)),
    include: ["record.fixture.ts"],
    testTimeout: 300_000,
    expect: { poll: { timeout: 30_000, interval: 50 } },
  },
});
