import { findChromium } from "@hookledger/sandbox";
import { chromium } from "playwright-core";
import { median, timed, whole } from "../rig/figures.ts";
import { type Hookledger, TOKEN } from "../rig/systems.ts";

const LOADS_TIMED = 5;

/** The page's, for the function that runs in it. */
declare const document: { querySelector(selector: string): unknown };

/** For each page of the console, the time in Chromium from following its link with an empty cache until all is shown. */
export async function timeConsole({ apiUrl, client }: Hookledger): Promise<Record<string, string>> {
  const [invoice] = (await client.invoices.page({ reference: "order-7" })).data;
  const paths = {
    overview: "/",
    search: "/search?q=order-7",
    invoices: "/invoices",
    "an invoice": `/invoices/${invoice?.id}`,
    deliveries: "/deliveries",
    journal: "/journal",
  };
  const browser = await chromium.launch({ executablePath: findChromium() ?? undefined, args: ["--disable-gpu"] });

  async function load(path: string): Promise<number> {
    const page = await browser.newPage();
    const ms = await timed(async () => {
      await page.goto(`${apiUrl}${path}#token=${TOKEN}`);
      await page.waitForFunction(() => document.querySelector("main h1") && !document.querySelector(".loading"));
    });
    if ((await page.getByRole("alert").count()) > 0) throw new Error(`the console shows an error at ${path}`);
    await page.close();
    return ms;
  }

  try {
    const figures: Record<string, string> = {};
    for (const [name, path] of Object.entries(paths)) {
      const times: number[] = [];
      while (times.length < LOADS_TIMED) times.push(await load(path));
      figures[`Console: ${name}`] = `${whole(median(times))} ms`;
    }
    return figures;
  } finally {
    await browser.close();
  }
}
