import { describeError } from "@hookledger/runtime";
import { runUntilSignalled } from "../lifetime.ts";
import { startDrillSandbox } from "./drill-sandbox.ts";
import { DRILLS } from "./drill-steps.ts";

/** Reads no configuration and no `NATS_URL`, so its made-up money can reach no real books. */
export async function drill(): Promise<void> {
  let passed = 0;
  await runUntilSignalled(async (lifetime) => {
    console.log("Starting a throw-away NATS, Postgres and chain, and a stand-in for Chaingateway.");
    const sandbox = await startDrillSandbox(lifetime);
    for (const { title, run } of DRILLS) {
      console.log(`\n${title}`);
      try {
        await run(sandbox, (what, seen, expected) => {
          if (seen !== expected) throw new Error(`${what}: ${seen}, where ${expected} is right`);
          console.log(`  ok    ${what}: ${seen}`);
        });
        passed++;
      } catch (error) {
        lifetime.signal.throwIfAborted();
        console.log(`  FAIL  ${describeError(error)}`);
      }
    }
    console.log(`\n${passed} of ${DRILLS.length} drills passed.`);
    lifetime.end();
  });
  if (passed < DRILLS.length) process.exitCode = 1;
}
