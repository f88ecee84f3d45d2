import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** Makes `startNats` or `startPostgres` start a server that can be frozen with SIGSTOP. It must not be a container. */
export const freezable =
  (start) =>
  async (options = {}) => {
    const dir = await mkdtemp(join(tmpdir(), "hookledger-frozen-"));
    const server = await start({ ...options, dir });
    const pid = Number(readFileSync(join(dir, "server.pid"), "utf8"));
    const children = () => spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout.match(/\d+/g) ?? [];
    return {
      ...server,
      /** Returns the function that thaws it. Postgres has a process for each connection, so children freeze too. */
      freeze() {
        // A frozen parent starts no more children, and reaps none of those that are listed.
        const thawParent = freezeProcesses([pid]);
        const thawChildren = freezeProcesses(children().map(Number));
        return () => {
          thawChildren();
          thawParent();
        };
      },
      stop: () => server.stop().then(() => rm(dir, { recursive: true, force: true })),
    };
  };

/** Returns the function that thaws them, which the end of the test calls too. */
export function freezeProcesses(pids) {
  const frozen = [...pids];
  for (const pid of frozen) process.kill(pid, "SIGSTOP");
  function thaw() {
    for (const pid of frozen.splice(0)) process.kill(pid, "SIGCONT");
  }
  onTestFinished(thaw);
  return thaw;
}
