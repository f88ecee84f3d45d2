import { readFile } from "node:fs/promises";

const USERS = ["ledger", "ingress", "confirmation", "reconciler", "notifier", "operator", "subscriber"];

/** What starts NATS with the users that ship. */
export const WITH_USERS = {
  config: await readFile(new URL("../../../../infra/nats-users.conf", import.meta.url), "utf8"),
  env: Object.fromEntries(USERS.map((user) => [`NATS_${user.toUpperCase()}_PASSWORD`, `of-${user}`])),
};

export const urlAs = (user, url) => url.replaceAll("//", `//${user}:of-${user}@`);
