import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const MAX_SHUTDOWN_MS = 20_000;
const MAX_PREDECESSOR_MS = 5000;

export interface Command extends Pick<SpawnOptions, "cwd" | "env" | "uid" | "gid"> {
  program: string;
  args: string[];
  /** A folder that the program gets, already open, as file descriptor 3. */
  openFolder?: string;
}

/** One run of a server, as a process or as a container. */
export interface Run {
  exited: Promise<{ ok: boolean }>;
  output(): Promise<string>;
  stop(): Promise<void>;
  kill(): Promise<void>;
}

/**
 * Starts a program that can't outlive this process. It has its own process group, so Ctrl-C reaches only us and the
 * servers stop after their clients. Its output goes to a file in `dir`: a pipe would break, and crash it, if we died.
 */
export async function runProcess(command: Command, dir: string): Promise<Run> {
  const { program, args, openFolder, cwd = dir, ...options } = command;
  const logFile = join(dir, "server.log");
  const log = openSync(logFile, "w", 0o600);
  const folder = openFolder ? [openSync(openFolder, "r")] : [];
  const child = spawn(program, args, { ...options, cwd, detached: true, stdio: ["ignore", log, log, ...folder] });
  for (const descriptor of [log, ...folder]) closeSync(descriptor);
  if (child.pid === undefined) {
    const [error] = await once(child, "error");
    throw new Error(`Could not run ${program} (${error.code}).`);
  }

  const dismissGuard = guard(child.pid);
  writeFileSync(pidFile(dir), String(child.pid));
  const exited = once(child, "exit").then(async ([code]) => {
    rmSync(pidFile(dir), { force: true });
    await dismissGuard();
    return { ok: code === 0 };
  });

  return {
    exited,
    output: () => readFile(logFile, "utf8"),
    async stop() {
      // All three servers take SIGINT for "save and leave now". Postgres would wait for its clients after SIGTERM.
      child.kill("SIGINT");
      const timer = setTimeout(() => child.kill("SIGKILL"), MAX_SHUTDOWN_MS);
      await exited;
      clearTimeout(timer);
    },
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

/** A shell waits for a line from us. However we die, it reads the end of its input instead, and stops the server. */
function guard(pid: number): () => Promise<unknown> {
  const shell = spawn("/bin/sh", ["-c", `read line || kill -INT ${pid}`], {
    cwd: "/",
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  const gone = once(shell, "exit");
  // A shell that is dead already needs no dismissal.
  shell.stdin.on("error", () => {});
  return () => {
    shell.stdin.end("\n");
    return gone;
  };
}

/** The server of an owner that was just killed may still be saving. The wait is bounded because pids are reused. */
export async function awaitPredecessor(dir: string): Promise<void> {
  const deadline = Date.now() + MAX_PREDECESSOR_MS;
  while (Date.now() < deadline) {
    try {
      process.kill(Number.parseInt(readFileSync(pidFile(dir), "utf8"), 10), 0);
    } catch {
      return;
    }
    await sleep(20);
  }
}

function pidFile(dir: string): string {
  return join(dir, "server.pid");
}
