import { setTimeout as sleep } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import type { Database } from "../store/database.ts";
import type { BusyThreadData } from "./busy-signal.ts";

// The thread behind busy-signal.ts. Most ledgers never meet a slow batch, so it loads the driver only once one comes.

const CHECK_EVERY_MS = 500;
const DEADLINE = { ms: 2000 };

const { options, batch } = workerData as BusyThreadData;
let database: Database | undefined;

async function signal(): Promise<void> {
  const [{ openDatabase }, { sayWriterIsBusy }] = await Promise.all([
    import("../store/database.ts"),
    import("../store/writer-lock.ts"),
  ]);
  database ??= openDatabase(options, { deadline: DEADLINE });
  // If Postgres is away, the writer's own statements fail and report that.
  await sayWriterIsBusy(database).catch(() => {});
}

for (let previous = 0; ; await sleep(CHECK_EVERY_MS)) {
  const current = Atomics.load(batch, 0);
  if (current !== 0 && current === previous) await signal();
  previous = current;
}
