import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { stringify } from "yaml";
import { run } from "./rig/command.fixture.ts";

const TOKENS = { auditor: { role: "read", token: "weak" }, admin: { role: "operator", token: "strong" } };
let dir;
let own;
let dev;
let other;

/** An API with no invoices, which notes the tokens that it is sent. */
async function startApi() {
  const tokens = [];
  const server = createServer((request, response) => {
    tokens.push(request.headers.authorization.replace("Bearer ", ""));
    response.end(JSON.stringify({ data: [], next_cursor: null }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return { tokens, port, url: `http://127.0.0.1:${port}`, stop: () => server.close().closeAllConnections() };
}

const configure = (api) => writeFile(join(dir, "hookledger.yaml"), stringify({ api: { port: own.port, ...api } }));
const invoices = (args = [], env = {}) => run(["invoices", ...args], { cwd: dir, env });
const sent = () => ({ own: own.tokens, dev: dev.tokens, other: other.tokens });
const NONE = { own: [], dev: [], other: [] };

beforeEach(async () => {
  [own, dev, other] = await Promise.all([startApi(), startApi(), startApi()]);
  dir = await mkdtemp(join(tmpdir(), "hookledger-connect-"));
  await mkdir(join(dir, ".hookledger/sandbox"), { recursive: true });
  await writeFile(join(dir, ".hookledger/sandbox/dev.json"), JSON.stringify({ apiUrl: dev.url, token: "of-dev" }));
  await configure({ host: "0.0.0.0", tokens: TOKENS });
});
afterEach(async () => {
  for (const api of [own, dev, other]) api.stop();
  await rm(dir, { recursive: true });
});

test("a token that was found goes to the API that it was found with", async () => {
  await invoices();
  await invoices(["--url", `${own.url}/`]);
  await invoices(["--url", `http://localhost:${own.port}`]);
  await invoices(["--url", dev.url]);
  expect(sent()).toEqual({ ...NONE, own: ["strong", "strong", "strong"], dev: ["of-dev"] });
});

test("any other URL gets nothing until a token is given", async () => {
  const refused = { code: 1, stderr: expect.stringContaining(`${other.url} needs --token or HOOKLEDGER_TOKEN`) };
  expect(await invoices(["--url", other.url])).toMatchObject(refused);
  expect(await invoices([], { HOOKLEDGER_URL: other.url })).toMatchObject(refused);
  await rm(join(dir, "hookledger.yaml"));
  expect(await invoices(["--url", other.url])).toMatchObject(refused);
  expect(sent()).toEqual(NONE);

  await invoices(["--url", other.url, "--token", "given"]);
  await invoices(["--url", other.url], { HOOKLEDGER_TOKEN: "set" });
  expect(sent()).toEqual({ ...NONE, other: ["given", "set"] });
});

test("a configuration that is named and missing is an error, and not a way to the sandbox", async () => {
  expect(await invoices(["--config", "prod.yml"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("can't read the configuration prod.yml"),
  });
  expect(sent()).toEqual(NONE);
});

test("without a token in the configuration, hookledger dev is asked", async () => {
  await configure({});
  await invoices();
  expect(sent()).toEqual({ ...NONE, dev: ["of-dev"] });
});
