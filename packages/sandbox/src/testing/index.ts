import { execFile } from "node:child_process";
import { appendFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  dockerAnswers,
  type NatsOptions,
  type RunContainer,
  type Server,
  type ServerOptions,
  startNats,
  startPostgres,
} from "@hookledger/servers";
import { type CoreNode, startCoreStandIn } from "../chains/bitcoin/core.ts";
import { startRegtest } from "../chains/bitcoin/regtest.ts";
import { type Anvil, type AnvilOptions, startAnvil } from "../chains/evm/anvil.ts";
import { freePort } from "./ports.ts";

export { CONTRACTS } from "../chains/contracts.ts";
export { freePort };

export function testNats(options: Omit<NatsOptions, "dir"> = {}): Promise<Server> {
  // A test that names a binary must get that program, and not a container.
  return onScratch((where) =>
    startNats({ ...(options.binary ? { dir: where.dir, port: where.port } : where), ...options }),
  );
}

export function testAnvil(options: Omit<AnvilOptions, "dir"> = {}): Promise<Anvil> {
  return onScratch((where) => startAnvil({ ...where, ...options }));
}

export function testPostgres(): Promise<Server> {
  return onScratch(startCopyOfPostgres);
}

/** A test's database is small and short-lived, and the default sizes take longer to set up than to use. */
const SMALL_SERVER = "shared_buffers = 32MB\nwal_init_zero = off\n";

let template: Promise<string> | undefined;

/** initdb takes ten times as long as copying what it makes, so a process runs it only once. */
export async function startCopyOfPostgres(where: ServerOptions): Promise<Server> {
  template ??= makeTemplate();
  // Node's own `cp` would not keep the owner, who under root is another user.
  await promisify(execFile)("cp", ["-Rp", join(await template, "cluster"), where.dir]);
  return startPostgres(where);
}

/** Resolves with its folder, which is removed with the test run's TMPDIR. */
async function makeTemplate(): Promise<string> {
  const dir = await mkdtemp(join(tmpdir(), "hookledger-template-"));
  await (await startPostgres({ dir, runContainer: await chooseContainers() })).stop();
  await appendFile(join(dir, "cluster", "data", "postgresql.conf"), SMALL_SERVER);
  return dir;
}

/** Starts a server in a new folder, which `stop` removes. */
async function onScratch<S extends Server>(start: (where: ServerOptions) => Promise<S>): Promise<S> {
  const dir = await mkdtemp(join(tmpdir(), "hookledger-test-"));
  const remove = (): Promise<void> => rm(dir, { recursive: true, force: true, maxRetries: 3 });
  try {
    const server = await start({ dir, port: await freePort(), runContainer: await chooseContainers() });
    return { ...server, stop: () => server.stop().then(remove) };
  } catch (error) {
    await remove();
    throw error;
  }
}

let engineAnswers: Promise<boolean> | undefined;

async function chooseContainers(): Promise<RunContainer | undefined> {
  engineAnswers ??= dockerAnswers();
  // Loaded only when needed, since it takes longer to import than NATS takes to start.
  return (await engineAnswers) ? (await import("./testcontainers.ts")).runWithTestcontainers : undefined;
}

/** Bitcoin Core in regtest: the program that `HOOKLEDGER_BITCOIND` names, as `npm run test:bitcoin` does, or a stand-in. */
export function testCore(): Promise<CoreNode> {
  const program = process.env.HOOKLEDGER_BITCOIND;
  return program ? startRegtest(program) : startCoreStandIn();
}
