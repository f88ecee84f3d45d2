import { expect, test } from "vitest";
import { machine } from "./machine.fixture.ts";
import { installServers } from "./servers.js";

const BOTH = ["nats-server", "initdb"];
const APT = "sh infra/setup/apt-install.sh";

test("does nothing when both servers are there", () => {
  const ready = machine([...BOTH, "apt-get", "sudo"]);
  installServers(ready);
  expect(ready.seen).toEqual([]);
});

test.each([
  [`${APT} nats-server`, ["apt-get", "sh", "initdb"], { isRoot: true }],
  [`sudo ${APT} nats-server postgresql`, ["apt-get", "sudo"], {}],
  [`sudo -n ${APT} postgresql`, ["apt-get", "sudo", "nats-server"], { canAsk: false }],
  ["brew install nats-server postgresql@17", ["brew"], {}],
])("says so first, then runs %s", (command, programs, options) => {
  const bare = machine(programs, { ...options, installs: BOTH });
  installServers(bare);
  expect(bare.seen).toEqual([expect.stringMatching(/^Installing /), command]);
});

test("leaves to Docker what it could not install", () => {
  const partly = machine(["apt-get", "sudo", "docker"], { installs: ["initdb"] });
  installServers(partly);
  expect(partly.seen.at(-1)).toBe("NATS will run in Docker.");
});

test("prints the one command to run when nothing else is left", () => {
  expect(() => installServers(machine(["apt-get", "initdb"]))).toThrow(`\n  sudo ${APT} nats-server\n`);
  expect(() => installServers(machine([]))).toThrow("neither apt nor Homebrew");
});
