import { readFileSync } from "node:fs";
import * as viemChains from "viem/chains";
import { expect, test } from "vitest";
import { networksOf, PRESETS } from "./presets.ts";

const networks = [...PRESETS].flatMap(([chain, preset]) =>
  [...networksOf(preset)].map(([name, network]) => ({ chain, name, preset, ...network })),
);
const manual = readFileSync(new URL("../../../../docs/chains.md", import.meta.url), "utf8");
const rowsUnder = (heading) =>
  manual
    .split(`# ${heading}\n`)[1]
    .split("\n#")[0]
    .match(/^\| `.*/gm)
    .map((row) =>
      row
        .replaceAll("`", "")
        .split(/ *\| */)
        .slice(1, -1),
    );

test("the manual lists each network as the presets have it", () => {
  const describeAsset = ([symbol, { contract, decimals, min_amount }]) =>
    `${symbol} (${decimals}, ${min_amount})${contract ? ` ${contract}` : ""}`;
  expect(rowsUnder("Presets")).toEqual(
    networks.map(({ chain, name, id, assets }) => [
      chain,
      name,
      id,
      Object.entries(assets).map(describeAsset).join("<br>"),
    ]),
  );
});

test("the manual lists each chain's defaults as the presets have them", () => {
  const describeRule = ({ depth, up_to, asset }) => (up_to ? `${depth} up to ${up_to} ${asset}` : depth);
  expect(rowsUnder("Defaults")).toEqual(
    [...PRESETS].map(([chain, { confirmations, pollIntervalMs, stalledAfterMs, slackMs }]) => [
      chain,
      confirmations.map(describeRule).join(", "),
      `${pollIntervalMs / 1000}s`,
      `${stalledAfterMs / 60_000}m`,
      `${slackMs / 60_000}m`,
    ]),
  );
});

test.each(networks.filter(({ preset }) => preset.family === "evm"))(
  "$id has the explorer that viem knows",
  (network) => {
    const known = Object.values(viemChains).filter(({ id }) => `eip155:${id}` === network.id);
    expect(known.map(({ blockExplorers }) => `${blockExplorers?.default.url}/tx/{txid}`)).toContain(network.explorer);
  },
);
