import { findPostgresFolders, findProgram } from "../../packages/sandbox/src/servers/programs.js";
import { SetupError, say, succeeds } from "./command.js";

const MAX_DOCKER_ANSWER_MS = 10_000;

const SERVERS = [
  { name: "NATS", apt: "nats-server", brew: "nats-server", isFound: (on) => on.findProgram("nats-server") !== null },
  { name: "Postgres", apt: "postgresql", brew: "postgresql@17", isFound: (on) => on.findPostgresFolders().length > 0 },
];

const thisMachine = {
  findProgram,
  findPostgresFolders,
  succeeds,
  say,
  isRoot: process.getuid?.() === 0,
  canAsk: Boolean(process.stdin.isTTY),
};

export function installServers(machine = thisMachine) {
  const findMissing = () => SERVERS.filter((server) => !server.isFound(machine));
  let missing = findMissing();
  if (missing.length === 0) return;

  const attempt = installCommand(missing, machine);
  const program = attempt && machine.findProgram(attempt[0]);
  if (program) {
    machine.say(`Installing ${names(missing)}, and starting no system service: ${attempt.join(" ")}`);
    // With nobody to type a password, sudo must fail and not wait.
    const flags = attempt[0] === "sudo" && !machine.canAsk ? ["-n"] : [];
    machine.succeeds([program, ...flags, ...attempt.slice(1)]);
    missing = findMissing();
    if (missing.length === 0) return;
  }

  if (machine.succeeds(["docker", "info"], { stdio: "ignore", timeout: MAX_DOCKER_ANSWER_MS })) {
    machine.say(`${names(missing)} will run in Docker.`);
    return;
  }
  const command = installCommand(missing, machine)?.join(" ");
  const remedy = command
    ? `Start a Docker engine or run this, then try again:\n\n  ${command}\n`
    : "This machine has neither apt nor Homebrew. Start a Docker engine, or put nats-server and initdb on PATH.";
  throw new SetupError(`${names(missing)} could not be installed. ${remedy}`);
}

function installCommand(servers, { findProgram, isRoot }) {
  const apt = [...(isRoot ? [] : ["sudo"]), "sh", "infra/setup/apt-install.sh", ...servers.map((server) => server.apt)];
  // Homebrew needs no password, but refuses root.
  if (findProgram("brew") && !isRoot) return ["brew", "install", ...servers.map((server) => server.brew)];
  return findProgram("apt-get") ? apt : null;
}

function names(servers) {
  return servers.map((server) => server.name).join(" and ");
}
