import { existsSync, readFileSync, statSync } from "node:fs";
import { type Client, createClient } from "@hookledger/client/api";

const DEFAULT_URL = "http://127.0.0.1:8081";
const DEV_STATES = [".hookledger/sandbox/dev.json", ".hookledger/books/dev.json"];
const ROLES = ["read", "write", "operator"];

export interface Connection {
  url?: string;
  token?: string;
  config: string;
  json?: boolean;
}

/** Uses what it is given. Else it uses the configuration, and else the `hookledger dev` that ran last in this folder. */
export async function connect({ url, token, config }: Connection): Promise<Client> {
  const found = url === undefined || token === undefined ? ((await fromConfig(config)) ?? fromDev()) : undefined;
  const bearer = token ?? found?.token;
  if (bearer === undefined)
    throw new Error("give a token with --token or HOOKLEDGER_TOKEN, or name a configuration that has one");
  const address = url ?? found?.url ?? DEFAULT_URL;
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) throw new Error(`--url must look like ${DEFAULT_URL}`);
  return createClient({ url: address, token: bearer, retries: 1, timeoutMs: 120_000 });
}

async function fromConfig(file: string): Promise<{ url: string; token: string } | undefined> {
  if (!existsSync(file)) return undefined;
  const { api, tokens } = await (await import("../config/load-config.ts")).loadConfig(file);
  const [strongest] = tokens.toSorted((a, b) => ROLES.indexOf(b.role) - ROLES.indexOf(a.role));
  const host = ["0.0.0.0", "::"].includes(api.host) ? "127.0.0.1" : api.host;
  return strongest && { url: `http://${host.includes(":") ? `[${host}]` : host}:${api.port}`, token: strongest.token };
}

function fromDev(): { url: string; token: string } | undefined {
  const [latest] = DEV_STATES.filter((file) => existsSync(file)).sort(
    (a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs,
  );
  if (!latest) return undefined;
  const { apiUrl, token } = JSON.parse(readFileSync(latest, "utf8"));
  return { url: apiUrl, token };
}
