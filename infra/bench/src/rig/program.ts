import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const MAX_START_MS = 60_000;
const MEMORY_SAMPLE_MS = 500;

export interface Program {
  /** Resolves with the exit code. */
  exited: Promise<number>;
  /** Waits until its log holds this text. */
  printed(text: string): Promise<void>;
  /** The most resident memory since the last call, in MB. It is sampled only from the first call on. */
  peakMegabytes(): number;
  stop(): Promise<void>;
}

/** Starts a program whose output goes to a file, as a service's log would. */
export function startProgram(
  [program = "", ...args]: string[],
  logFile: string,
  env: Record<string, string> = {},
): Program {
  const log = openSync(logFile, "w");
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ["ignore", log, log] });
  closeSync(log);
  const kill = (): boolean => child.kill("SIGKILL");
  process.on("exit", kill);
  let sampler: NodeJS.Timeout | undefined;
  let peak = 0;
  const exited = once(child, "exit").then(([code]) => {
    clearInterval(sampler);
    process.off("exit", kill);
    return code;
  });

  function sample(): void {
    if (child.exitCode === null)
      peak = Math.max(peak, Number(execFileSync("ps", ["-o", "rss=", "-p", `${child.pid}`])) / 1024);
  }

  return {
    exited,
    async printed(text) {
      for (const deadline = Date.now() + MAX_START_MS; !readFileSync(logFile, "utf8").includes(text); await sleep(10)) {
        if (child.exitCode !== null || Date.now() > deadline)
          throw new Error(`${program} did not start:\n${readFileSync(logFile)}`);
      }
    },
    peakMegabytes() {
      sample();
      if (child.exitCode === null) sampler ??= setInterval(sample, MEMORY_SAMPLE_MS);
      const result = peak;
      peak = 0;
      return result;
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}
