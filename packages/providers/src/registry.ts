import type { Network } from "@hookledger/schemas";
import { z } from "zod";
import { alchemy } from "./alchemy/index.ts";
import { btcpay } from "./btcpay/index.ts";
import { chaingateway } from "./chaingateway/index.ts";
import { nowpayments } from "./nowpayments/index.ts";
import { snapex } from "./snapex/index.ts";
import type { Provider, Source } from "./source.ts";

const PROVIDERS = { chaingateway, snapex, btcpay, nowpayments, alchemy };

type Settings = (typeof PROVIDERS)[keyof typeof PROVIDERS]["settings"];

/** One entry under `sources:` in the configuration. */
export const sourceConfig = z.discriminatedUnion(
  "provider",
  Object.values(PROVIDERS).map(({ settings }) => settings) as [Settings, ...Settings[]],
  `must name a provider: ${Object.keys(PROVIDERS).join(", ")}`,
);
export type SourceConfig = z.output<typeof sourceConfig>;

/** `network` is the one that `config.chain` names, and null for a source without a chain. */
export function createSource(name: string, config: SourceConfig, network: Network | null): Source {
  const provider: Provider<Settings> = PROVIDERS[config.provider];
  return {
    name,
    provider: config.provider,
    network,
    since: config.since ?? null,
    ...provider.open(name, config, network),
  };
}
