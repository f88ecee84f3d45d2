// Rebuilds the committed bytecode after a change to a contract: node packages/sandbox/contracts/compile.js
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";

const SOLC = "solc@0.8.39";

const here = new URL(".", import.meta.url);
const files = readdirSync(here).filter((file) => file.endsWith(".sol"));
const input = {
  language: "Solidity",
  sources: Object.fromEntries(files.map((file) => [file, { content: readFileSync(new URL(file, here), "utf8") }])),
  settings: {
    evmVersion: "shanghai",
    optimizer: { enabled: true },
    metadata: { appendCBOR: false },
    outputSelection: { "*": { "*": ["evm.deployedBytecode.object"] } },
  },
};

const printed = execFileSync("npx", ["--yes", SOLC, "--standard-json"], {
  cwd: tmpdir(),
  input: JSON.stringify(input),
  encoding: "utf8",
});
// The compiler prints a notice before the JSON.
const { contracts, errors = [] } = JSON.parse(printed.slice(printed.indexOf("{")));
for (const error of errors) console.error(error.formattedMessage);
if (errors.some((error) => error.severity === "error")) process.exit(1);

const bytecode = Object.values(contracts)
  .flatMap(Object.entries)
  .map(([name, { evm }]) => [name, `0x${evm.deployedBytecode.object}`]);
writeFileSync(
  new URL("../src/chains/evm/bytecode.json", here),
  `${JSON.stringify(Object.fromEntries(bytecode), null, 2)}\n`,
);
