import { mkdir, realpath } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { type Container, dockerAnswers, type RunContainer, runWithDocker } from "./docker.ts";
import { takeTurns } from "./in-turn.ts";
import { lockFolder } from "./lock.ts";
import { freePort, requireFreePort } from "./ports.ts";
import { awaitPredecessor, type Command, type Run, runProcess } from "./process.ts";

// Long enough to pull an image, or to recover a database after a crash.
const MAX_START_MS = 300_000;
const MAX_START_TRIES = 50;
const MAX_QUOTED_LINES = 10;
/** It names both, since a machine that lacks one mostly lacks the other. */
const INSTALL_STORES =
  process.platform === "darwin"
    ? "brew install nats-server postgresql@17"
    : "sudo apt-get install nats-server postgresql";

export interface Server {
  url: string;
  port: number;
  /** Shuts it down cleanly. */
  stop(): Promise<void>;
  /** Ends it with SIGKILL. */
  kill(): Promise<void>;
  /** Starts it again, with the same port and data. */
  start(): Promise<void>;
}

export interface ServerOptions {
  /** Holds the data and `server.log`. Each server needs a folder of its own. */
  dir: string;
  /** A free one by default. */
  port?: number;
  /** Runs the server in a container even if its program is installed. */
  runContainer?: RunContainer;
}

/** What is particular to one kind of server. `command` and `container` prepare the folder, before every start. */
export interface ServerKind {
  name: string;
  /** The command that installs it, unless it is NATS or Postgres. */
  install?: string;
  /** In the server's own output. Probing the port could mistake another program for it. */
  ready: RegExp;
  /** In the output of a failed start that is worth another try. */
  passing?: RegExp;
  /** Null if the program is not installed. */
  command(dir: string, port: number): Promise<Command | null>;
  container(dir: string, port: number): Promise<Container>;
}

export async function startServer(kind: ServerKind, options: ServerOptions): Promise<Omit<Server, "url">> {
  await mkdir(options.dir, { recursive: true, mode: 0o700 });
  const dir = await realpath(options.dir);
  const port = options.port ?? (await freePort());
  const inTurn = takeTurns();
  let current: { run: Run; unlock(): Promise<void> } | null = null;

  async function start(): Promise<void> {
    if (current) return;
    const unlock = await lockFolder(dir, kind.name);
    try {
      await awaitPredecessor(dir);
      await requireFreePort(port, kind.name);
      current = { run: await untilReady(kind, () => launch(kind, dir, port, options.runContainer)), unlock };
    } catch (error) {
      await unlock();
      throw error;
    }
  }

  async function end(how: "stop" | "kill"): Promise<void> {
    await current?.run[how]();
    await current?.unlock();
    current = null;
  }

  await start();
  return {
    port,
    start: () => inTurn(start),
    stop: () => inTurn(() => end("stop")),
    kill: () => inTurn(() => end("kill")),
  };
}

async function launch(kind: ServerKind, dir: string, port: number, runContainer?: RunContainer): Promise<Run> {
  if (runContainer) return runContainer(await kind.container(dir, port), dir, port);
  const command = await kind.command(dir, port);
  if (command) return runProcess(command, dir);
  if (await dockerAnswers()) return launch(kind, dir, port, runWithDocker);
  throw new Error(
    `${kind.name} is not installed, and no Docker engine answers. Run: ${kind.install ?? INSTALL_STORES}`,
  );
}

async function untilReady(kind: ServerKind, launchOnce: () => Promise<Run>): Promise<Run> {
  for (let tries = 1; ; tries++) {
    const run = await launchOnce();
    if (await becomesReady(run, kind.ready)) return run;
    await run.kill();
    const output = await run.output();
    if (tries === MAX_START_TRIES || !kind.passing?.test(output)) throw startFailure(kind.name, output);
    await sleep(100);
  }
}

async function becomesReady(run: Run, ready: RegExp): Promise<boolean> {
  const deadline = Date.now() + MAX_START_MS;
  let exited = false;
  void run.exited.then(() => {
    exited = true;
  });
  while (!exited && Date.now() < deadline) {
    if (ready.test(await run.output())) return true;
    await sleep(10);
  }
  return false;
}

export function startFailure(name: string, output: string): Error {
  const lastLines = output.trim().split("\n").slice(-MAX_QUOTED_LINES);
  return new Error(`${name} did not start. It said:\n${lastLines.join("\n")}`);
}
