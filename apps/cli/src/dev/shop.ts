import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { digest } from "@hookledger/crypto";
import { type Config, resolveConfig } from "../config/load-config.ts";
import type { DevState } from "./state.ts";

/** A shop that is being written is often down, and its author should not wait hours for the next try. */
const RETRIES = Array.from({ length: 60 }, () => "10s");

/** The endpoint that `--endpoint` adds. */
export function devEndpoint(url: string, state: DevState): Pick<Config, "endpoints"> & { secret: string } {
  const secret = hookSecret(state);
  const { endpoints } = resolveConfig({
    endpoints: { dev: { url, secret, types: ["*", "test.*"], retries: RETRIES } },
  });
  return { endpoints, secret };
}

/** All that a shop needs to reach this `hookledger dev`, for `node --env-file`. */
export function writeShopEnv(dir: string, state: DevState, natsUrl: string): Promise<void> {
  const lines = [
    `HOOKLEDGER_URL=${state.apiUrl}`,
    `HOOKLEDGER_TOKEN=${state.token}`,
    `NATS_URL=${natsUrl}`,
    `HOOK_SECRET=${hookSecret(state)}`,
  ];
  return writeFile(join(dir, "shop.env"), `${lines.join("\n")}\n`, { mode: 0o600 });
}

function hookSecret({ secret }: DevState): string {
  return `whsec_${Buffer.from(digest(secret, "endpoint"), "hex").toString("base64")}`;
}
