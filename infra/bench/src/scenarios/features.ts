import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "@hookledger/sandbox";
import { median, printTable, timed, whole } from "../rig/figures.ts";
import { startProgram } from "../rig/program.ts";
import { run } from "../rig/run.ts";
import type { Servers } from "../rig/servers.ts";
import { HOOKLEDGER, startHookledger } from "../rig/systems.ts";

const STARTS_TIMED = 7;
/** The account key of BIP-84's example. */
const ZPUB =
  "zpub6rFR7y4Q2AijBEqTUquhVz398htDFrtymD9xYYfG1m4wAcvPhXNfE3EfH1r1ADqtfSdVCToUG868RvUUkgDKf31mGDtKsAYz2oz2AGutZYs";

/** What the other scenarios leave out: the notifier, imports, and how soon a command answers. */
export async function features(servers: Servers, { orders }: { orders: number }): Promise<void> {
  let received = 0;
  const endpoint = createServer((request, response) =>
    request.resume().on("end", () => response.end(() => received++)),
  );
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(endpoint.address() as AddressInfo).port}`;
  const system = await startHookledger(servers, {
    chains: { ethereum: {}, bitcoin: {} },
    endpoints: { shop: { url, secret: `whsec_${randomBytes(32).toString("base64")}`, types: ["invoice.paid"] } },
  });
  const { client } = system;
  const rows: string[][] = [];
  const note = (what: string, ms: number): number => rows.push([what, `${whole(ms)} ms`]);

  const notifiedMs = await timed(async () => {
    await run(servers, system, { first: 0, count: orders });
    while (received < orders) await sleep(10);
  });
  rows.push(["Signed webhook in to signed webhook out", `${whole((orders * 1000) / notifiedMs)} a second`]);

  for (const count of [1, 20_000]) {
    const addresses = Array.from({ length: count }, () => ({
      chain: "ethereum",
      kind: "pool" as const,
      address: `0x${randomBytes(20).toString("hex")}`,
    }));
    note(`Import of ${whole(count)} addresses`, await timed(() => client.addresses.register(addresses)));
  }
  for (const count of [20, 2000]) {
    note(
      `A pool of ${whole(count)} from an extended key`,
      await timed(() => client.addresses.register({ chain: "bitcoin", xpub: ZPUB, count })),
    );
  }
  for (const args of [["--help"], ["status"], ["invoices"], ["explain", "order-7"], ["events"], ["verify"]]) {
    const times: number[] = [];
    while (times.length < STARTS_TIMED) {
      const took = await timed(async () => {
        if ((await system.command(...args).exited) !== 0) throw new Error(`hookledger ${args.join(" ")} failed`);
      });
      times.push(took);
    }
    note(`\`hookledger ${args.join(" ")}\``, median(times));
  }

  await system.stop();
  endpoint.close();
  // The first start makes the stores.
  await timeDev(servers.dir);
  note("`hookledger dev` again, until its first order is paid", await timeDev(servers.dir));
  printTable(`Other features, with ${whole(orders)} payments`, [["Measure", "Result"], ...rows]);
}

async function timeDev(dir: string): Promise<number> {
  const ports = ["--ingress-port", `${await freePort()}`, "--api-port", `${await freePort()}`];
  const dev = startProgram([process.execPath, HOOKLEDGER, "dev", "--data", dir, ...ports], join(dir, "dev.log"));
  return timed(() => dev.printed("Try, in another terminal")).finally(dev.stop);
}
