import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { startAnvil, startChaingateway, startEsplora, startSnapex, startTronNode } from "@hookledger/sandbox";
import { hexToBytes } from "viem";
import { onTestFinished } from "vitest";
import { startEndpoint } from "../rig/endpoint.fixture.ts";

// The chains, providers and endpoint that a golden's deployment talks to. Their ports and secrets differ from run to run,
// so a golden's configuration names them as environment variables, which these functions set. All stop with the test.

const ANVIL_FILE = "ethereum/state.json";
const STAND_IN_FILES = ["bitcoin/bitcoin-mainnet.chain", "tron/tron-testnet.chain"];

export const variable = (name) => `\${${name}}`;

export async function startSnapexFor({ env, hookUrl }) {
  const snapex = await startSnapex({ hookUrl: hookUrl("shop") });
  onTestFinished(() => snapex.stop());
  Object.assign(env, { SNAPEX_SECRET: snapex.secret, SNAPEX_KEY: snapex.apiKey, SNAPEX_URL: snapex.url });
  return snapex;
}

/** Starts Ethereum, Bitcoin and Tron's testnet, a Chaingateway and an endpoint. `saved` is what `saveChains` gave. */
export async function startChainsFor({ env, dir }, saved = {}) {
  for (const [file, text] of Object.entries(saved)) {
    await mkdir(dirname(join(dir, file)), { recursive: true });
    await writeFile(join(dir, file), text);
  }
  const parts = await Promise.all([
    startAnvil({ dir: join(dir, "ethereum") }),
    startEsplora({ dir: join(dir, "bitcoin") }),
    startTronNode({ dir: join(dir, "tron"), network: "testnet" }),
    startChaingateway(),
    startEndpoint(),
  ]);
  onTestFinished(() => Promise.all(parts.map((part) => part.stop())));
  const [ethereum, bitcoin, tron, provider, endpoint] = parts;
  Object.assign(env, {
    ETHEREUM_RPC: ethereum.url,
    BITCOIN_RPC: bitcoin.url,
    TRON_RPC: tron.url,
    CHAINGATEWAY_SECRET: provider.secret,
    ENDPOINT_URL: endpoint.url,
    ENDPOINT_SECRET: endpoint.secret,
  });

  async function saveChains() {
    const files = { [ANVIL_FILE]: gunzipSync(hexToBytes(await ethereum.rpc("anvil_dumpState", true))).toString() };
    for (const file of STAND_IN_FILES) files[file] = await readFile(join(dir, file), "utf8");
    return files;
  }
  return { nodes: { ethereum, bitcoin, tron }, provider, endpoint, saveChains };
}
