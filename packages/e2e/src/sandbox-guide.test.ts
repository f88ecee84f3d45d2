import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort } from "@hookledger/sandbox/testing";
import { afterAll, beforeAll, expect, test } from "vitest";
import { blocksOf, prepareNewUser, ROOT, readDoc, shows } from "./rig/new-user.fixture.ts";

const SLOW = { timeout: 240_000 };

let user;
let guide;
let ports;
beforeAll(async () => {
  user = await prepareNewUser();
  ports = { shop: await freePort(), ingress: await freePort(), api: await freePort() };
  guide = (await readDoc("sandbox.md")).replaceAll(":3000", `:${ports.shop}`);
});
afterAll(() => user.remove());

/** Only the ports differ from the page's. */
function type(command) {
  const script = command.replace("hookledger dev", `$& --ingress-port ${ports.ingress} --api-port ${ports.api}`);
  return user.type(script, { lasts: /hookledger dev|^node /.test(command), env: { PORT: String(ports.shop) } });
}

test(
  "the page's commands ship an order in euros, one over NATS and one over HTTP, from the installed package",
  SLOW,
  async () => {
    const shops = [];
    let last;
    for (const { kind, text } of blocksOf(guide)) {
      if (kind === "text") {
        await shows(text.startsWith("shipping") ? shops.at(-1) : last, text);
      } else if (text.startsWith("node ")) {
        await shops.at(-1)?.interrupt();
        last = await type(text);
        shops.push(last);
      } else {
        last = await type(text);
      }
      if (text.startsWith("curl ")) {
        const [, payUrl] = /^location: (.*)/m.exec(last.printed);
        expect(await (await fetch(payUrl)).text(), "the payer's page").toContain("Two tins of tea");
        const frontPage = await fetch(`http://127.0.0.1:${ports.shop}/`);
        expect(await frontPage.text(), "where the page leads back to").toContain("Pay with crypto");
        expect((await type(text)).printed, "a second click").toContain(payUrl);
      }
    }
    expect(await (await fetch(`http://127.0.0.1:${ports.api}/`)).text(), "the console").toContain("<script");
    for (const shop of shops) await shows(shop, ": no such order costs 100 USDT");
    expect(shops.map(({ printed }) => printed)).toEqual([
      expect.stringContaining("\nshipping tea-1 for 49.9 EUR"),
      expect.stringContaining("shipping order-1 for 25 USDT"),
      expect.stringContaining("shipping order-2 for 40 USDT"),
    ]);
  },
);

test(
  "the installed client has its types, which accept the manual's examples and refuse a number as an amount",
  SLOW,
  async () => {
    const [install] = blocksOf(guide);
    if (!existsSync(join(user.cwd, "node_modules"))) await type(install.text);
    const text = blocksOf(await readDoc("client.md"))
      .map((block) => block.text)
      .join("\n");
    const wrong = 'await client.invoices.create({ reference: "a", chain: "tron", asset: "USDT", amount: 25 });';
    await writeFile(join(user.cwd, "example.mts"), `${text}\n// @ts-expect-error\n${wrong}\n`);
    const modules = join(ROOT, "node_modules");
    await type(
      `'${modules}/.bin/tsc' --noEmit --strict --module nodenext --typeRoots '${modules}/@types' --types node example.mts`,
    );
  },
);
