import { SetupError } from "./command.js";
import { aptCommand, runInstaller, thisMachine } from "./machine.js";

const MAX_DOCKER_ANSWER_MS = 10_000;

const SERVERS = [
  { name: "NATS", apt: "nats-server", brew: "nats-server", isFound: (on) => on.findProgram("nats-server") !== null },
  { name: "Postgres", apt: "postgresql", brew: "postgresql@17", isFound: (on) => on.findPostgresFolders().length > 0 },
];

export function installServers(machine = thisMachine) {
  const findMissing = () => SERVERS.filter((server) => !server.isFound(machine));
  let missing = findMissing();
  if (missing.length === 0) return;

  const purpose = `Installing ${names(missing)}, and starting no system service`;
  runInstaller(installCommand(missing, machine), purpose, machine);
  missing = findMissing();
  if (missing.length === 0) return;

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

function installCommand(servers, machine) {
  const packagesFor = (installer) => servers.map((server) => server[installer]);
  // Homebrew needs no password, but refuses root.
  if (machine.findProgram("brew") && !machine.isRoot) return ["brew", "install", ...packagesFor("brew")];
  return aptCommand(packagesFor("apt"), machine);
}

function names(servers) {
  return servers.map((server) => server.name).join(" and ");
}
