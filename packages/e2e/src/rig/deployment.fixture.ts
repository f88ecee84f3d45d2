import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "@hookledger/client";
import { freePort, testNats } from "@hookledger/sandbox/testing";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import postgres from "postgres";
import { expect, vi } from "vitest";
import { stringify } from "yaml";
import { launch, run } from "./command.fixture.ts";
import { emptyPostgres } from "./database.fixture.ts";
import { urlAs, WITH_USERS } from "./nats-users.fixture.ts";

export const TOKENS = { read: "token-of-the-auditor", write: "token-of-the-shop", operator: "token-of-the-operator" };

export const eventually = (check, timeout = 30_000) => vi.waitFor(check, { timeout, interval: 200 });

export async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}

/** Real NATS and Postgres, a configuration file, and the means to run the built command against them. */
export async function prepareDeployment({ startNats = testNats, startPostgres = emptyPostgres } = {}) {
  const dir = await mkdtemp(join(tmpdir(), "hookledger-e2e-"));
  const natsDir = join(dir, "nats");
  // A test's own connections need no password.
  const natsOptions = { dir: natsDir, env: WITH_USERS.env, config: `${WITH_USERS.config}\nno_auth_user: operator` };
  const [nats, database] = await Promise.all([startNats(natsOptions), startPostgres()]);
  const ports = { ingress: await freePort(), api: await freePort() };
  const urls = { ingress: `http://127.0.0.1:${ports.ingress}`, api: `http://127.0.0.1:${ports.api}` };
  const env = { NATS_URL: urlAs("operator", nats.url), DATABASE_URL: database.url };
  const configFile = join(dir, "hookledger.yaml");
  const connection = await connect({ servers: nats.url.split(","), maxReconnectAttempts: -1, reconnectTimeWait: 100 });
  const admin = await jetstreamManager(connection);
  const sql = postgres(database.url, {
    max: 1,
    onnotice: () => {},
    backoff: () => 0.1,
    connection: { search_path: "hookledger" },
  });
  const client = createClient({ url: urls.api, token: TOKENS.operator });
  const processes = [];

  /** Writes the configuration: these sections, beside the ports and tokens. */
  async function configure(sections, { file = configFile, at = ports } = {}) {
    const byRole = Object.fromEntries(Object.entries(TOKENS).map(([role, token]) => [role, { token, role }]));
    const tokens = { ...byRole, ...sections.api?.tokens };
    const ingress = { host: "127.0.0.1", port: at.ingress, ...sections.ingress };
    // The default rate sources are real hosts, so none is listed unless the test has replaced their URLs.
    const rates = { ...sections.rates, ...(!sections.rates?.urls && { sources: [] }) };
    await writeFile(
      file,
      stringify({ ...sections, rates, ingress, api: { port: at.api, tokens } }, { aliasDuplicateObjects: false }),
    );
    return file;
  }

  /** Starts these services, or all, in one process, and resolves once they run. A lone one has its own user on NATS. */
  async function start(services = [], { file = configFile, env: extra = {} } = {}) {
    const isLone = services.length === 1 || services[1]?.startsWith("--");
    const NATS_URL = urlAs(isLone ? services[0] : "operator", nats.url);
    const process = launch(["start", ...services, "--config", file], { env: { ...env, NATS_URL, ...extra } });
    processes.push(process);
    await eventually(() => {
      if (process.isRunning() && !process.output().includes('"msg":"running"'))
        throw new Error(`not running yet: ${process.output()}`);
    });
    if (!process.isRunning()) throw new Error(`the command ended: ${process.output()}`);
    return process;
  }

  /** Resolves with the status once the books hold the whole log and every event is published. */
  const settled = () =>
    eventually(async () => {
      const status = await client.status();
      if (status.log.head !== status.log.applied || status.events.head !== status.events.published)
        throw new Error(`not settled: ${JSON.stringify(status)}`);
      return status;
    });

  /** What a subscriber gets from the `EVENTS` stream, from its beginning. */
  async function published(subject = ">") {
    const consumer = await admin.jetstream().consumers.get("EVENTS", { filter_subjects: subject });
    const count = (await consumer.info(true)).num_pending;
    const events = [];
    if (count === 0) return events;
    for await (const message of await consumer.consume()) {
      events.push({ ...message.json(), message });
      if (events.length === count) break;
    }
    return events;
  }

  return {
    nats,
    natsDir,
    database,
    dir,
    env,
    urls,
    configFile,
    admin,
    sql,
    client,
    configure,
    start,
    settled,
    published,
    hookUrl: (source) => `${urls.ingress}/hooks/${source}`,
    run: (...args) => run([...args, "--config", configFile], { env }),
    /** The subjects of all events about one reference, in order, once everything has settled. */
    async subjectsOf(reference) {
      await settled();
      return (await published())
        .filter(({ data }) => data.reference === reference)
        .map(({ message }) => message.subject);
    },
    /** A call as any HTTP client would make it. */
    async call(method, path, { body = undefined, token = TOKENS.operator, headers = {} } = {}) {
      const response = await fetch(urls.api + path, {
        method,
        headers: { ...(token && { authorization: `Bearer ${token}` }), "content-type": "application/json", ...headers },
        body: typeof body === "string" || body === undefined ? body : JSON.stringify(body),
      });
      const text = await response.text();
      const isJson = response.headers.get("content-type")?.includes("json");
      return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
    },
    async stop() {
      await Promise.all(processes.map((process) => process.stop("SIGKILL")));
      await Promise.all([connection.close(), sql.end({ timeout: 1 })]);
      await Promise.all([nats.stop(), database.stop()]);
      await rm(dir, { recursive: true });
      // NATS may refuse any service the creation of a stream, and a ledger an update of one. Any other refusal is a fault.
      const refused = (process) =>
        process.output().match(/^(?!.*\.STREAM\.(CREATE\.|UPDATE\.(LOG|EVENTS))).*permissions violation.*/gim) ?? [];
      expect(processes.flatMap(refused)).toEqual([]);
    },
  };
}
