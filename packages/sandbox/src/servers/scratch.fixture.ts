import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that only its owner may enter, like /root, and that goes when the test ends. */
export async function scratch() {
  const dir = await mkdtemp(join(tmpdir(), "hookledger test é-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  return dir;
}

export async function started(starting) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}
