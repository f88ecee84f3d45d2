import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@hookledger/client";
import { type Anvil, madeUpXpub, startAnvil, startChaingateway, startSnapex } from "@hookledger/sandbox";
import { formatAmount, type InvoiceView, type PayInSandbox, parseAmount } from "@hookledger/schemas";
import { type Config, resolveConfig } from "../config/load-config.ts";
import type { Lifetime } from "../lifetime.ts";
import type { DevState } from "./state.ts";

const BLOCK_TIME_SECONDS = 1;
const CONFIRMATIONS = 3;
/** Long enough for the payment to confirm first. */
const REORG_AFTER_MS = (CONFIRMATIONS + 2) * BLOCK_TIME_SECONDS * 1000;

/** A local chain and stand-in providers, with the configuration that points the real services at them. */
export interface Sandbox {
  config: Config;
  newInvoice(): Promise<InvoiceView>;
  pay: PayInSandbox;
}

interface SandboxOptions {
  dir: string;
  state: DevState;
  ingressUrl: string;
  client: Client;
}

export async function startSandbox(
  { dir, state, ingressUrl, client }: SandboxOptions,
  lifetime: Lifetime,
): Promise<Sandbox> {
  const { secret, ports } = state;
  const chain = lifetime.keep(
    await startAnvil({ dir: join(dir, "ethereum"), port: ports.ethereum, blockTimeSeconds: BLOCK_TIME_SECONDS }),
  );
  const chaingateway = lifetime.keep(await startChaingateway({ secret, hookUrl: `${ingressUrl}/hooks/ethereum` }));
  const snapex = lifetime.keep(await startSnapex({ secret, hookUrl: `${ingressUrl}/hooks/snapex` }));
  const config = resolveConfig({
    chains: {
      ethereum: { rpc: chain.url, xpub: madeUpXpub(secret), poll_interval: "250ms", confirmations: CONFIRMATIONS },
    },
    sources: {
      ethereum: {
        provider: "chaingateway",
        chain: "ethereum",
        secret,
        api_key: chaingateway.apiKey,
        api_url: chaingateway.url,
      },
      snapex: { provider: "snapex", secret, api_key: snapex.apiKey, api_url: snapex.url },
    },
  });

  function newInvoice(): Promise<InvoiceView> {
    const reference = `order-${randomBytes(3).toString("hex")}`;
    return client.invoices.create({ reference, chain: "ethereum", asset: "USDT", amount: "100" });
  }

  return {
    config,
    newInvoice,
    async pay({ invoice_id, how }) {
      const invoice = invoice_id === undefined ? await newInvoice() : await client.invoices.get(invoice_id);
      const asset = config.settings.networks
        .find((each) => each.chain === invoice.chain)
        ?.assets.find(({ symbol }) => symbol === invoice.asset);
      if (!asset || invoice.address === null) throw new Error(`the sandbox can't pay ${invoice.id}`);
      const dueUnits = parseAmount(invoice.amount_due ?? "0", asset.decimals);
      const amountUnits = how === "short" ? (dueUnits * 6n) / 10n : how === "tampered" ? dueUnits / 100n : dueUnits;
      const txid = await chain.pay({ to: invoice.address, token: asset.contract ?? undefined, amountUnits });
      const block = await chain.head();

      const transfer = {
        txid,
        to: invoice.address,
        contractaddress: asset.contract,
        amount: formatAmount(amountUnits, asset.decimals),
      };
      if (how === "missed") chaingateway.miss(transfer);
      else await chaingateway.notify(transfer, how === "tampered" ? { tamper: { amount: invoice.amount_due } } : {});
      if (how === "reorganised") dropLater(chain, block.number, lifetime.signal);
      return { invoice_id: invoice.id, txid };
    },
  };
}

function dropLater(chain: Anvil, blockNumber: number, signal: AbortSignal): void {
  sleep(REORG_AFTER_MS, null, { signal })
    .then(async () => chain.reorg((await chain.head()).number - blockNumber + 2, { drop: true }))
    .catch(() => {});
}
