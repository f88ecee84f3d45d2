import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, chown, cp, mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { testNats, testPostgres } from "@hookledger/sandbox/testing";
import { connect } from "@nats-io/transport-node";
import postgres from "postgres";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { keepPaying, payMany } from "./rig/books.fixture.ts";
import { run } from "./rig/command.fixture.ts";
import { childrenOf, isAlive, prepareOwnServers } from "./rig/own-servers.fixture.ts";

// These tests are the life of one deployment, in order.

const SERVERS = ["nats", "postgres"];
const paid = [];
let shop;
let hookledger;
beforeAll(async () => {
  shop = await prepareOwnServers();
  // This is meant for some other Postgres, and must not keep the ledger from its own.
  hookledger = await shop.start([], { PGSSLMODE: "require" });
  paid.push(...(await payMany(shop, "first", 3)));
});
afterAll(() => shop.stop());

const inData = (...path) => join(shop.data, ...path);
const readPorts = async () => JSON.parse(await readFile(inData("servers.json"), "utf8")).ports;
const backupsIn = async (dir) => (await readdir(dir)).filter((name) => /^tea-.*gz$/.test(name)).sort();
const refusal = (text) => ({ code: 1, stderr: expect.stringContaining(text) });
/** A whole backup of other books, with one record. */
const strangeBackup = gzipSync(`{"hookledger_log":1,"records":1,"folded":1,"journal_hash":""}\n${btoa("{}")}\n`);

/** Freezes them all first, so that none of them sees another go. */
async function killAtOnce(pids) {
  for (const signal of ["SIGSTOP", "SIGKILL"]) for (const pid of pids.filter(isAlive)) process.kill(pid, signal);
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
}

test("the servers listen on loopback and ask for passwords, which only the folder's owner can read", async () => {
  for (const path of [".", ...(await readdir(shop.data))])
    expect((await stat(inData(path))).mode & 0o077, path).toBe(0);
  const ports = await readPorts();
  await expect(connect({ servers: `127.0.0.1:${ports.nats}` })).rejects.toThrow(/authorization/i);
  const sql = postgres(`postgres://hookledger:wrong@127.0.0.1:${ports.postgres}/postgres`);
  await expect(sql`select 1`.finally(() => sql.end())).rejects.toThrow("password authentication failed");
  const listening = async (server) =>
    (await readFile(inData(server, "server.log"), "utf8")).match(/listening (on|for).*/gi);
  expect(await listening("nats")).toEqual([expect.stringContaining(`on 127.0.0.1:${ports.nats}`)]);
  expect(await listening("postgres")).toEqual([expect.stringContaining('IPv4 address "127.0.0.1"')]);
});

test("a second start is refused, and the other commands use the first one's servers", async () => {
  const pids = SERVERS.map(shop.pidOf);
  const [second, ...others] = await Promise.all(["start", "doctor", "verify"].map((command) => shop.run(command)));
  expect(second).toMatchObject(refusal(`another hookledger start, process ${hookledger.pid}, is using ${shop.data}`));
  expect(others).toMatchObject([
    { code: 0, stdout: expect.stringMatching(/backups: the newest is .*tea-.*0 faults/s) },
    { code: 0, stdout: expect.stringContaining("3 entries") },
  ]);
  expect(SERVERS.map(shop.pidOf)).toEqual(pids);
});

test("servers that die are restarted, with an alert, and no payment is lost", async () => {
  const paying = keepPaying(shop, "restart");
  await expect.poll(() => paying.statuses.has(200)).toBe(true);
  for (const server of SERVERS) process.kill(shop.pidOf(server), "SIGKILL");
  paid.push(...(await paying.stop()));
  await expect.poll(() => hookledger.output().match(/(NATS|Postgres) was restarted/g)).toHaveLength(2);
  await expect
    .poll(async () => (await shop.alerts()).filter(({ name }) => name === "server_failing"))
    .toMatchObject(SERVERS.map((subject) => ({ subject, detail: expect.stringContaining("ended. It had said") })));
  await shop.expectCreditedOnce(paid);
});

test("a power cut needs no operator, though NATS has lost its writes and the old pids are a stranger's", async () => {
  const paying = keepPaying(shop, "cut");
  await expect.poll(() => paying.statuses.has(200)).toBe(true);
  const family = (pid) => [pid, ...childrenOf(pid).flatMap(family)];
  await killAtOnce(family(hookledger.pid));
  paid.push(...(await paying.stop()));

  // A file that was never synced is empty after a power cut. A NATS that syncs each write loses nothing.
  if (!(await readFile(inData("nats", "nats.conf"), "utf8")).includes("sync_interval")) {
    const entries = await readdir(inData("nats", "data"), { recursive: true, withFileTypes: true });
    for (const file of entries.filter((entry) => entry.isFile())) await writeFile(join(file.parentPath, file.name), "");
  }
  const stranger = spawn("sleep", ["60"], { detached: true });
  onTestFinished(() => void stranger.kill());
  for (const file of ["nats/server.pid", "postgres/server.pid", "postgres/cluster/data/postmaster.pid"])
    await writeFile(inData(file), (await readFile(inData(file), "utf8")).replace(/\d+/, stranger.pid));

  hookledger = await shop.start();
  paid.push(...(await payMany(shop, "after", 1)));
  await shop.expectCreditedOnce(paid);
  expect(isAlive(stranger.pid)).toBe(true);
});

test("servers that outlive a killed Hookledger are ended by the next, which takes their ports", async () => {
  const [orphans, ports] = [SERVERS.map(shop.pidOf), await readPorts()];
  await killAtOnce([hookledger.pid, ...childrenOf(hookledger.pid).filter((pid) => !orphans.includes(pid))]);
  expect(orphans.filter(isAlive)).toEqual(orphans);
  hookledger = await shop.start();
  expect([orphans.filter(isAlive), await readPorts()]).toEqual([[], ports]);
  await shop.expectCreditedOnce(paid);
});

test("while it is stopped, commands run the servers in turn, and leave none behind", async () => {
  const servers = SERVERS.map(shop.pidOf);
  expect((await hookledger.stop()).code).toBe(0);
  expect(servers.filter(isAlive)).toEqual([]);
  expect(
    await Promise.all([shop.run("replay", "--check"), shop.run("restore"), shop.run("start", "ingress")]),
  ).toMatchObject([
    { code: 0, stdout: expect.stringContaining("No differences.") },
    { code: 0, stdout: expect.stringContaining("LOG has all") },
    refusal("run hookledger start ledger first"),
  ]);
  expect(SERVERS.map(shop.pidOf)).toEqual([null, null]);
});

test("another Postgres version, and a folder that is open or another user's, are refused with the remedy", async () => {
  const versionFile = inData("postgres/cluster/data/PG_VERSION");
  const version = await readFile(versionFile);
  await writeFile(versionFile, "99\n");
  const { code, stderr } = await shop.run("start");
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/made by Postgres 99, .*install postgresql[-@]99\nOr move/),
  ]);
  await writeFile(versionFile, version);

  await chmod(shop.data, 0o777);
  expect(await shop.run("doctor")).toMatchObject({ code: 1, stdout: expect.stringContaining("run chmod 700") });
  await chmod(shop.data, 0o700);
  if (process.getuid() !== 0) return;
  await chown(shop.data, 65_534, 65_534);
  expect(await shop.run("verify")).toMatchObject(refusal("run this as that user, with sudo -u '#65534'"));
  await chown(shop.data, 0, 0);
});

test("without the Postgres folder the books are rebuilt, and a port that was taken is replaced", async () => {
  await rm(inData("postgres"), { recursive: true });
  const ports = await readPorts();
  const taker = createServer().listen(ports.nats, "127.0.0.1");
  onTestFinished(() => void taker.close());
  await once(taker, "listening");
  // A file is in the way of the folder.
  await writeFile(join(shop.dir, "copies"), "");
  await shop.configure({ backups: { dir: "copies", interval: "1s", keep: 2 } });

  hookledger = await shop.start(["ledger"]);
  await shop.start(["ingress"]);
  paid.push(...(await payMany(shop, "rebuilt", 1)));
  await shop.expectCreditedOnce(paid);
  expect(hookledger.output()).toContain(`port ${ports.nats} is taken`);
  expect(await readFile(inData("shop.env"), "utf8")).toContain(`@127.0.0.1:${(await readPorts()).nats}\n`);
});

test("a backup that fails raises an alert until one works, and only this shop's old ones are pruned", async () => {
  const copies = join(shop.dir, "copies");
  await expect.poll(shop.alerts).toMatchObject([{ name: "backup_failing", detail: expect.stringContaining(copies) }]);
  const others = ["coffee-2020-01-01T000000Z.log.gz", "notes.txt"];
  const own = ["tea-2020-01-01T000000Z.log.gz", "tea-2020-01-02T000000Z.log.gz.partial"];
  await mkdir(`${copies}.new`);
  for (const name of [...others, ...own]) await writeFile(join(`${copies}.new`, name), "");
  // It has this shop's name, as after a start with empty books while the backups' disk was not mounted.
  const lastCopy = "tea-2019-01-01T000000Z.log.gz";
  await writeFile(join(`${copies}.new`, lastCopy), strangeBackup);
  await rm(copies);
  await rename(`${copies}.new`, copies);

  await expect.poll(shop.alerts).toEqual([]);
  await expect.poll(() => backupsIn(copies)).not.toContain(own[0]);
  await shop.stopHookledger();
  const kept = (await backupsIn(copies)).slice(-2);
  expect((await readdir(copies)).sort()).toEqual([...others, lastCopy, ...kept]);
  expect(hookledger.output()).toMatch(new RegExp(`${lastCopy}.*is not deleted`));
  expect((await stat(join(copies, kept[0]))).mode & 0o077).toBe(0);
});

test("once the data is lost, it doesn't start afresh, and the newest backup brings the books back", async () => {
  await shop.configure({ backups: { dir: "copies" } });
  await rm(shop.data, { recursive: true });
  const newest = join(shop.dir, "copies", (await backupsIn(join(shop.dir, "copies"))).at(-1));
  await rename(newest, `${newest}.aside`);
  await writeFile(newest, "damaged");
  expect(await shop.run("start")).toMatchObject(refusal(`the backup ${newest} can't be read`));
  await rename(`${newest}.aside`, newest);

  // This one was made early on, while the clock was wrong.
  await writeFile(join(shop.dir, "copies", "tea-2999-01-01T000000Z.log.gz"), strangeBackup);
  expect(await shop.run("start")).toMatchObject(refusal(`hookledger log import ${newest}`));
  expect(await shop.run("log", "import", newest)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Backed up the imported books"),
  });

  // This is how an import leaves the stores if it is cut off.
  const [streams, aside] = [inData("nats", "data"), join(shop.dir, "streams")];
  await rename(streams, aside);
  expect(await shop.run("start")).toMatchObject(refusal("if a log import was cut off, run it again"));
  await cp(aside, streams, { recursive: true });

  await shop.start();
  await shop.expectCreditedOnce(paid);
});

test("the books move to separate servers, and the folder is then left alone", async () => {
  const hash = await shop.expectCreditedOnce(paid);
  const [nats, database] = await Promise.all([testNats(), testPostgres()]);
  onTestFinished(() => shop.stopHookledger().then(() => Promise.all([nats.stop(), database.stop()])));
  const env = { NATS_URL: nats.url, DATABASE_URL: database.url };
  const moved = join(shop.dir, "move.log.gz");

  await shop.stopHookledger();
  expect((await shop.run("log", "export", moved)).code).toBe(0);
  expect((await run(["log", "import", moved, "--nothing-lost", "--config", shop.file], { env })).code).toBe(0);
  await shop.start([], env);
  expect(await shop.expectCreditedOnce(paid)).toBe(hash);
  await shop.expectCreditedOnce([...paid, ...(await payMany(shop, "moved", 1))]);
  expect(SERVERS.map(shop.pidOf)).toEqual([null, null]);
});
