import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createClient } from "@hookledger/client";
import { freePort, requireFreePort } from "@hookledger/sandbox";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launch, run } from "./rig/command.fixture.ts";
import { all } from "./rig/deployment.fixture.ts";

let data;
let ports;
beforeAll(async () => {
  data = await mkdtemp(join(tmpdir(), "hookledger-dev-"));
  ports = ["--ingress-port", String(await freePort()), "--api-port", String(await freePort())];
});
afterAll(() => rm(data, { recursive: true }));

async function startDev(...args) {
  const dev = launch(["dev", "--data", data, ...ports, ...args]);
  onTestFinished(() => dev.stop());
  await expect.poll(dev.output, { timeout: 50_000 }).toContain("Try, in another terminal");
  const printed = (label) => new RegExp(`^  ${label} +(\\S+)`, "m").exec(dev.output())[1];
  return { ...dev, printed, client: createClient({ url: printed("API"), token: printed("Token") }) };
}

test("the sandbox shows one order, leaves nothing running, and keeps its data", { timeout: 120_000 }, async () => {
  const first = await startDev();
  expect(first.output()).toMatch(/payment\.confirmed\.ethereum\.usdt +\d+ blocks deep: 100 USDT credited/);
  expect(first.output()).not.toContain("WARN");
  const { invoice_id } = await first.client.sandbox.pay({ how: "tampered" });
  await expect
    .poll(() => first.client.invoices.get(invoice_id))
    .toMatchObject({ status: "underpaid", amount_received: "1" });

  const hosted = await first.client.invoices.create({ reference: "hosted", source: "snapex", amount: "25" });
  expect(hosted).toMatchObject({ status: "open", pay_url: expect.any(String) });

  const { host, username: user, password: pass } = new URL(first.printed("NATS"));
  const subscriber = await connect({ servers: host, user, pass });
  const events = await (await jetstreamManager(subscriber)).jetstream().consumers.get("EVENTS");
  expect((await events.next()).seq).toBe(1);
  await expect(subscriber.request("log.delivery")).rejects.toThrow(/permissions violation/i);
  await subscriber.close();
  await expect(connect({ servers: host })).rejects.toThrow(/authorization/i);

  first.signal("SIGINT");
  expect((await first.stop("SIGINT")).code).toBe(0);
  for (const label of ["API", "Webhooks", "NATS", "Postgres"])
    await requireFreePort(Number(new URL(first.printed(label)).port), label);

  const second = await startDev();
  for (const label of ["Token", "NATS", "Operator"]) expect(second.printed(label)).toBe(first.printed(label));
  await second.client.sandbox.pay({ invoice_id });
  await expect
    .poll(async () => (await all(second.client.invoices.list())).map(({ status }) => status).sort())
    .toEqual(["open", "paid", "paid", "paid"]);
});

test("a configuration of one's own gets books apart from the sandbox's, and no made-up payments", async () => {
  const file = join(data, "own.yaml");
  await writeFile(file, "sources:\n  shop: { provider: snapex, secret: whsec_own }\n");
  const dev = await startDev("--config", file);

  expect(dev.printed("Webhooks")).toMatch(/^http:\/\/127.0.0.1:\d+\/hooks\/shop$/);
  expect(await all(dev.client.invoices.list())).toEqual([]);
  await expect(dev.client.sandbox.pay({})).rejects.toMatchObject({ kind: "not_found" });
  const env = { NATS_URL: dev.printed("Operator"), DATABASE_URL: dev.printed("Postgres") };
  expect(await run(["replay", "--config", file], { env })).toMatchObject({ code: 0 });
});

test("a port that is taken is named", async () => {
  const squatter = createServer().listen(Number(ports[3]), "127.0.0.1");
  onTestFinished(() => void squatter.close());
  expect(await run(["dev", "--data", data, ...ports])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${ports[3]}`),
  });
});
