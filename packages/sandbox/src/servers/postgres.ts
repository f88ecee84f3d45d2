import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { chown, mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Container, MOUNT } from "./docker.ts";
import { LOOPBACK } from "./ports.ts";
import { type Command, runProcess } from "./process.ts";
import { findPostgresFolders } from "./programs.js";
import { type Server, type ServerOptions, startFailure, startServer } from "./server.ts";

const IMAGE_VERSION = "17";
const ROLE = "hookledger";
const NOBODY = { uid: 65_534, gid: 65_534 };
const INITDB_OPTIONS = ["--encoding=UTF8", "--locale=C", "--auth=scram-sha-256"];

const run = promisify(execFile);

type Owner = { uid: number; gid: number } | null;

/** The URL holds a password that was made at the first start and is kept in `dir`. */
export async function startPostgres(options: ServerOptions): Promise<Server> {
  const server = await startServer(
    {
      name: "Postgres",
      // The image first runs a server with no TCP port, to make the database.
      ready: /listening on IPv4[\s\S]*ready to accept connections/,
      // The backends of a killed server take a moment to notice.
      passing: /pre-existing shared memory block/,
      command,
      container,
    },
    options,
  );
  const password = await readFile(join(options.dir, "cluster", "password"), "utf8");
  return { ...server, url: `postgres://${ROLE}:${password}@${LOOPBACK}:${server.port}/postgres` };
}

async function command(dir: string, port: number): Promise<Command | null> {
  const cluster = join(dir, "cluster");
  const bin = await findServerFor(await dataVersion(cluster));
  if (!bin) return null;
  const owner = await findOwner();
  await prepareCluster(cluster, owner);
  const tool = (name: string, args: (clusterPath: string) => string[]): Command => ({
    program: join(bin, name),
    // The other user may not pass through the folders above the cluster, such as /root. An open folder needs no way in.
    ...(owner && process.platform === "linux"
      ? { args: args("/proc/self/fd/3"), openFolder: cluster }
      : { args: args(cluster) }),
    ...owner,
    cwd: "/",
    env: { PATH: process.env.PATH, LC_ALL: "C" },
  });

  if (!existsSync(join(cluster, "data"))) {
    // Made under another name, so that an interrupted first start leaves no half of a database.
    await rm(join(cluster, "new"), { recursive: true, force: true });
    const initdb = await runProcess(
      tool("initdb", (at) => [
        `--pgdata=${at}/new`,
        `--pwfile=${at}/password`,
        `--username=${ROLE}`,
        ...INITDB_OPTIONS,
      ]),
      dir,
    );
    if (!(await initdb.exited).ok) throw startFailure("Postgres", await initdb.output());
    await rename(join(cluster, "new"), join(cluster, "data"));
  }
  // We hold the lock, and after a reboot the pid in this file may be any program's. Shared memory still guards the data.
  await rm(join(cluster, "data", "postmaster.pid"), { force: true });
  return tool("postgres", (at) => ["-D", `${at}/data`, "-h", LOOPBACK, "-p", String(port), "-k", ""]);
}

async function container(dir: string, port: number): Promise<Container> {
  const cluster = join(dir, "cluster");
  const owner = await findOwner();
  await prepareCluster(cluster, owner);
  // Inside the container this folder is the way to the cluster.
  if (owner) await chown(dir, owner.uid, owner.gid);
  return {
    image: `postgres:${(await dataVersion(cluster)) ?? IMAGE_VERSION}`,
    entrypoint: "docker-entrypoint.sh",
    args: ["postgres"],
    user: owner ? `${owner.uid}:${owner.gid}` : undefined,
    env: {
      PGDATA: `${MOUNT}/cluster/data`,
      PGPORT: String(port),
      POSTGRES_USER: ROLE,
      POSTGRES_PASSWORD_FILE: `${MOUNT}/cluster/password`,
      POSTGRES_INITDB_ARGS: INITDB_OPTIONS.join(" "),
    },
  };
}

async function prepareCluster(cluster: string, owner: Owner): Promise<void> {
  const passwordFile = join(cluster, "password");
  if (existsSync(join(cluster, "data"))) return;
  await mkdir(cluster, { recursive: true, mode: 0o700 });
  await writeFile(passwordFile, randomBytes(24).toString("hex"), { mode: 0o600, flush: true });
  if (owner) for (const path of [cluster, passwordFile]) await chown(path, owner.uid, owner.gid);
}

/** Postgres refuses to run as root. Null means that it runs as us. */
async function findOwner(): Promise<Owner> {
  if (process.getuid?.() !== 0) return null;
  const id = async (flag: string): Promise<number> => Number((await run("id", [flag, "postgres"])).stdout);
  return Promise.all([id("-u"), id("-g")]).then(
    ([uid, gid]) => ({ uid, gid }),
    () => NOBODY,
  );
}

async function dataVersion(cluster: string): Promise<string | null> {
  const file = join(cluster, "data", "PG_VERSION");
  return existsSync(file) ? (await readFile(file, "utf8")).trim() : null;
}

/** Data opens only with the major version that made it. If that one is gone, Postgres itself says so. */
async function findServerFor(version: string | null): Promise<string | undefined> {
  const folders = findPostgresFolders();
  for (const folder of version ? folders : []) {
    const { stdout } = await run(join(folder, "postgres"), ["--version"]);
    if (/\d+/.exec(stdout)?.[0] === version) return folder;
  }
  return folders[0];
}
