import { writeFile } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { OperatorError } from "@hookledger/runtime";
import { resolveConfig } from "../config/load-config.ts";
import { firstAddresses } from "./first-addresses.ts";
import { type KeyedChains, template } from "./init-template.ts";

/** The build writes it. */
const SCHEMA_FILE = fileURLToPath(new URL("./hookledger.schema.json", import.meta.url));

export async function init({ config: file, xpub = [] }: { config: string; xpub?: string[] }): Promise<void> {
  const keyed = readKeyFlags(xpub);
  const { chains } = resolveConfig({ chains: keyed });
  await writeFile(file, template(relative(dirname(file), SCHEMA_FILE), keyed), { flag: "wx", mode: 0o600 }).catch(
    ({ code }) => {
      throw new OperatorError(
        code === "EEXIST"
          ? `${file} exists, and was left as it is: name another file with --config`
          : `can't write ${file} (${code})`,
      );
    },
  );
  console.log(`Wrote ${file}. It holds fresh tokens, so keep it out of version control.\n`);
  for (const chain of chains) console.log(`${chain.network.chain}: ${firstAddresses(chain).join("\n")}\n`);
  console.log(`${chains.length > 0 ? "Give each chain its rpc" : "Uncomment a chain or a source"} in it, and then:

  hookledger doctor chains sources --config ${file}
  hookledger dev --config ${file}`);
}

/** Commander would quote a value that it refuses, and this one is a key. */
function readKeyFlags(flags: string[]): KeyedChains {
  const keyed = new Map<string, KeyedChains[string]>();
  for (const flag of flags) {
    const [, chain, xpub] = /^([\w-]{1,32})=(.+)$/s.exec(flag) ?? [];
    if (!chain || !xpub) throw new OperatorError("--xpub: must be <chain>=<key>, such as bitcoin=zpub…");
    if (keyed.has(chain.toLowerCase())) throw new OperatorError(`--xpub: names ${chain} twice`);
    keyed.set(chain.toLowerCase(), { network: /\b[tuv]pub/.test(xpub) ? "testnet" : "mainnet", xpub: xpub.trim() });
  }
  return Object.fromEntries(keyed);
}
