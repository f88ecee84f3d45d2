import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Chain } from "@hookledger/chains";
import type { Token } from "@hookledger/ledger";
import { createSource, type Source, type SourceConfig } from "@hookledger/providers";
import { OperatorError } from "@hookledger/runtime";
import { describeIssues, type Settings, storeEndpoint } from "@hookledger/schemas";
import type { z } from "zod";
import { configSchema } from "./config-schema.ts";
import { readYaml } from "./read-yaml.ts";
import type { SecretKind } from "./secrets.ts";

type Parsed = z.output<typeof configSchema>;

export interface Config extends Omit<Parsed, "sources" | "policy"> {
  sources: Source[];
  /** The sources as the file has them, by name. */
  sourceEntries: Parsed["sources"];
  tokens: Token[];
  /** Whether the file has `checkout`, `rates` or `books.currency`, and so means to use exchange rates. */
  wantsRates: boolean;
  /** The part that goes into the log. */
  settings: Settings;
}

export interface ConfigFile {
  path: string;
  source: string;
}

/** Reads only the secrets of the `needed` kinds, or all of them if that is left out. The others are placeholders. */
export async function loadConfig(path: string, needed?: readonly SecretKind[]): Promise<Config> {
  return parseConfig(await readConfigFile(path), needed);
}

/** Also takes the variables of `hookledger.env` beside it into the environment, where they are not set already. */
export async function readConfigFile(path: string): Promise<ConfigFile> {
  const source = await readFile(path, "utf8").catch(({ code }) => {
    throw new OperatorError(
      `can't read the configuration ${path} (${code}): name it with --config. The sandbox has none: see hookledger dev --help`,
    );
  });
  const variables = resolve(dirname(path), "hookledger.env");
  if (existsSync(variables)) process.loadEnvFile(variables);
  return { path, source };
}

export function parseConfig({ path: file, source }: ConfigFile, needed?: readonly SecretKind[]): Config {
  try {
    const config = resolveConfig(readYaml(source, process.env, needed));
    for (const files of Object.values<Record<string, string>>(config.tls)) {
      for (const [key, path] of Object.entries(files)) files[key] = resolve(dirname(file), path);
    }
    if (config.checkout?.logo) config.checkout.logo = resolve(dirname(file), config.checkout.logo);
    config.data &&= resolve(dirname(file), config.data);
    config.backups.dir &&= resolve(dirname(file), config.backups.dir);
    return config;
  } catch (error) {
    throw error instanceof OperatorError ? new OperatorError(`${file}: ${error.message}`) : error;
  }
}

export function resolveConfig(written: unknown): Config {
  // For a schema that runs once, compiling a parser costs more than it saves.
  const parsed = configSchema.safeParse(written, { jitless: true });
  if (!parsed.success) throw new OperatorError(describeIssues(parsed.error));
  const { policy, ...config } = parsed.data;
  const sources = Object.entries(config.sources).map(([name, source]) => openSource(name, source, config.chains));
  requireOneLimitPerKey(sources);
  const taken = endpointNames(config).find((name, index, names) => names.indexOf(name) !== index);
  if (taken)
    throw new OperatorError(`endpoints.${taken}: a store's webhook already has this name: rename the endpoint`);
  return {
    ...config,
    sources,
    sourceEntries: config.sources,
    tokens: listTokens(config.api.tokens),
    wantsRates:
      config.books.currency !== undefined ||
      ["checkout", "rates"].some((key) => (written as Record<string, unknown>)[key] != null),
    settings: {
      policy,
      networks: config.chains.map(({ network }) => network),
      sources: sources.map(({ name, provider, network, since, hosting }) => ({
        name,
        provider,
        network: network?.id ?? null,
        since,
        ...(hosting && { hosting }),
      })),
    },
  };
}

/** Everything that the notifier delivers to: the endpoints, and each store's webhook. */
export function endpointNames({ endpoints, checkout }: Pick<Config, "endpoints" | "checkout">): string[] {
  return [...Object.keys(endpoints), ...(checkout?.stores ?? []).map(storeEndpoint)];
}

function openSource(name: string, source: SourceConfig, chains: Chain[]): Source {
  if (source.chain === undefined) return createSource(name, source, null);
  const chain = chains.find(({ network }) => network.chain === source.chain);
  if (!chain || chain.rpc.length === 0) {
    throw new OperatorError(
      `chains.${source.chain}.rpc: is required, since what sources.${name} reports is checked on that chain`,
    );
  }
  return createSource(name, source, chain.network);
}

function requireOneLimitPerKey(sources: Source[]): void {
  for (const { name, api } of sources) {
    const first = sources.find((each) => each.api?.account === api?.account);
    if (!isDeepStrictEqual(first?.api?.limits, api?.limits)) {
      throw new OperatorError(
        `sources.${name}: has the api_key of sources.${first?.name}, so it needs the same limits`,
      );
    }
  }
}

function listTokens(written: Parsed["api"]["tokens"]): Token[] {
  const tokens = Object.entries(written).map(([name, entry]) => ({ name, ...entry }));
  for (const { name, token } of tokens) {
    const first = tokens.find((each) => each.token === token);
    if (first?.name !== name)
      throw new OperatorError(`api.tokens.${name}.token: is the same as that of ${first?.name}: give each its own`);
  }
  return tokens;
}
