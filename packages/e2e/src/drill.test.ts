import { chmod, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { launch, run } from "./rig/command.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";

let shop;
let config;
beforeAll(async () => {
  shop = await prepareChainShop(["ethereum"]);
  config = { ...shop.config, sources: { ...shop.config.sources, shop: { provider: "snapex", secret: "whsec_own" } } };
  await shop.configure(config);
  await shop.start();
});
afterAll(() => shop.stop());

describe("send", () => {
  test("a hosted provider's sample is test money", async () => {
    const { code, stdout } = await shop.run("send", "shop");
    expect([code, stdout]).toEqual([0, expect.stringContaining('200 {"status":"accepted"}')]);
    expect(stdout).not.toMatch(/whsec_own|v1=/);

    await shop.settled();
    const subjects = (await shop.published()).map(({ message }) => message.subject);
    expect(subjects).toContain("test.invoice.paid.snapex");
    expect(subjects.filter((subject) => !subject.startsWith("test."))).toEqual([]);
  });

  test("a chain provider's sample is stored, and touches no invoice", async () => {
    const invoice = await shop.on.ethereum.invoice();
    const before = await shop.settled();
    expect((await shop.run("send", "ethereum", "--url", shop.hookUrl("ethereum"))).code).toBe(0);

    const { journal, events } = await shop.settled();
    expect([journal, events]).toEqual([before.journal, before.events]);
    expect(await all(shop.client.records.list({ source: "ethereum" }))).toMatchObject([{ outcome: "applied" }]);
    expect(await shop.client.invoices.get(invoice.id)).toEqual(invoice);
  });

  test("an unknown source, a bad URL and a wrong secret each end with 1", async () => {
    const failure = (message) => ({ code: 1, stderr: expect.stringContaining(message) });
    expect(await shop.run("send", "shpo")).toMatchObject(failure("it has ethereum, shop"));
    expect(await shop.run("send", "shop", "--url", "pay")).toMatchObject(failure("--url must be"));
    const sources = { shop: { provider: "snapex", secret: "whsec_other" } };
    const file = await shop.configure({ sources }, { file: join(shop.dir, "other.yaml") });
    expect(await run(["send", "shop", "--config", file])).toMatchObject(failure("not accepted: 401"));
  });
});

describe("drill", () => {
  async function scratch() {
    const dir = await mkdtemp(join(tmpdir(), "hookledger-scratch-"));
    // Under root, Postgres runs as another user.
    await chmod(dir, 0o755);
    onTestFinished(() => rm(dir, { recursive: true }));
    return dir;
  }

  test("passes in a sandbox of its own, even where the environment names a deployment", async () => {
    const TMPDIR = await scratch();
    const before = await all(shop.client.invoices.list());
    const { code, stdout } = await run(["drill"], { env: { ...shop.env, HOOKLEDGER_CONFIG: shop.configFile, TMPDIR } });

    expect(stdout).toMatch(/another txid: 401.*duplicates logged by ingress: 4.*from: reconciler.*3 of 3 drills/s);
    expect(code).toBe(0);
    expect(await all(shop.client.invoices.list())).toEqual(before);
    expect(await readdir(TMPDIR)).toEqual([]);
  });

  test("ends with 1 and leaves nothing behind if it does not get through", async () => {
    const TMPDIR = await scratch();
    const drill = launch(["drill"], { env: { TMPDIR } });
    await expect.poll(drill.output).toContain("Starting");
    expect((await drill.stop("SIGINT")).code).toBe(1);
    expect(await readdir(TMPDIR)).toEqual([]);
  });
});
