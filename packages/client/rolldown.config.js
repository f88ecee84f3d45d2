import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { defineConfig } from "rolldown";

const TYPES = "dist/types";

/** The package has no workspaces once it is installed, so the client's types reach the schemas' by their path. */
function writeTypes() {
  execFileSync("tsc", ["--project", "tsconfig.types.json"], { stdio: "inherit" });
  for (const name of readdirSync(TYPES, { recursive: true }).filter((each) => each.endsWith(".d.ts"))) {
    const file = join(TYPES, name);
    const schemas = relative(dirname(file), join(TYPES, "schemas/src/index.js"));
    writeFileSync(
      file,
      readFileSync(file, "utf8").replaceAll("@hookledger/schemas", schemas).replaceAll('.ts"', '.js"'),
    );
  }
}

export default defineConfig({
  input: "src/index.ts",
  platform: "node",
  output: { dir: "dist", format: "esm", cleanDir: true },
  plugins: [{ name: "types", writeBundle: writeTypes }],
});
