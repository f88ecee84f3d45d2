import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TESTS = ["{apps,packages}/*/src/**/*.test.ts", "infra/**/*.test.ts"];

/** Some of them are spare: see `vitest.admission.ts`. */
const WORKERS = Math.min(Math.ceil(2.5 * availableParallelism()), 16);

/** What `npm test` has in common with the fault run and the run on a real Bitcoin node. */
export const SHARED = {
  root: ROOT,
  execArgv: [
    "--single-threaded",
    "--v8-pool-size=1",
    "--min-semi-space-size=16",
    "--no-memory-reducer",
    "--initial-old-space-size=512",
    "--interrupt-budget=500000",
  ],
  testTimeout: 60_000,
  hookTimeout: 120_000,
  expect: { requireAssertions: true, poll: { timeout: 30_000, interval: 200 } },
};

/** The longest files. They start first, so that none of them runs alone at the end. */
const LONGEST = [
  "faults/frozen",
  "e2e/src/restore",
  "e2e/src/notifier",
  "confirmation/src/conformance",
  "e2e/src/replay",
  "faults/instances",
  "e2e/src/dev",
  "ingress/src/load",
  "e2e/src/watch",
  "golden/one-store",
  "e2e/src/chain-payments",
  "golden/upgrade",
  "e2e/src/console-shell",
  "e2e/src/audit",
  "e2e/src/old-backup",
  "e2e/src/limits",
  "e2e/src/watch-load",
  "e2e/src/pruned-blocks",
  "e2e/src/evm-watcher",
  "faults/kills",
];

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rankOf = ({ moduleId, project }: TestSpecification): number => {
      const index = LONGEST.findIndex((name) => moduleId.endsWith(`/${name}.test.ts`));
      if (index >= 0) return index;
      // An isolated file ends the worker before it, with all that it has imported, so those come last.
      if (project.config.isolate) return LONGEST.length + 2;
      return LONGEST.length + (/\/(e2e|confirmation|ingress)\//.test(moduleId) ? 0 : 1);
    };
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b));
  }
}

/** The test files that replace a module or set a variable of the environment, which other files must not see. */
function filesThatChangeGlobals(): string[] {
  const within = (folder: string, recursive: boolean): string[] =>
    readdirSync(join(ROOT, folder), { recursive, encoding: "utf8" }).map((name) => join(folder, name));
  const changesGlobals = /\bvi\.(mock|doMock|stub\w+)\(|process\.env\.\w+ = /;
  return ["apps", "packages"]
    .flatMap((group) => within(group, false))
    .filter((workspace) => existsSync(join(ROOT, workspace, "src")))
    .flatMap((workspace) => within(`${workspace}/src`, true))
    .filter((file) => file.endsWith(".test.ts") && changesGlobals.test(readFileSync(join(ROOT, file), "utf8")));
}

const isolated = filesThatChangeGlobals();

export default defineConfig({
  test: {
    ...SHARED,
    globalSetup: [
      "infra/vitest.scratch.ts",
      "infra/vitest.scheduling.ts",
      "packages/sandbox/src/testing/cached-build.fixture.ts",
    ],
    provide: { isScratchInMemory: true },
    maxWorkers: WORKERS,
    sequence: { sequencer: LongestFirst },
    projects: [
      // A worker runs one file after another, and so imports viem, Fastify and the product only once.
      {
        root: ROOT,
        test: {
          ...SHARED,
          name: "shared",
          include: TESTS,
          exclude: ["**/node_modules/**", ...isolated],
          isolate: false,
          setupFiles: ["infra/vitest.admission.ts"],
        },
      },
      { root: ROOT, test: { ...SHARED, name: "isolated", include: isolated } },
    ],
  },
});
