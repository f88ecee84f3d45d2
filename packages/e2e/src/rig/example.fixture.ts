import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** Starts an example until the test ends, and returns a function that gives the lines that it has printed. */
export function runExample(shop, name, env = {}) {
  const file = fileURLToPath(new URL(`../../../../docs/examples/${name}.mjs`, import.meta.url));
  const child = spawn(process.execPath, [file], { cwd: shop.dir, env: { NATS_URL: shop.nats.url, ...env } });
  onTestFinished(() => void child.kill());
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  return () => output.split("\n").filter((line) => line && !line.startsWith("waiting"));
}
