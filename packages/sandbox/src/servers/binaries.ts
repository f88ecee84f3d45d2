import { accessSync, constants, existsSync, readdirSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";

// The set-up script reads the same list, so it installs exactly what would not be found here.
import places from "./places.json" with { type: "json" };

/** The first program of that name on PATH or where apt and Homebrew put it. */
export function findProgram(name: string): string | null {
  return programFolders(name)[0]?.concat("/", name) ?? null;
}

/** Every folder that holds a whole Postgres server, best first. */
export function findPostgresFolders(): string[] {
  return programFolders("initdb")
    .map((folder) => dirname(realpathSync(join(folder, "initdb"))))
    .filter((folder) => isProgram(join(folder, "postgres")));
}

/** The package's own wrapper exits 0 when Anvil fails, so this is the binary behind it. */
export function findAnvil(): string | null {
  const platform = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
  try {
    const wrapper = createRequire(import.meta.url).resolve("@foundry-rs/anvil/package.json");
    return createRequire(wrapper).resolve(`@foundry-rs/anvil-${platform}/bin/anvil`);
  } catch {
    return findProgram("anvil");
  }
}

function programFolders(name: string): string[] {
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return [...onPath, ...places.flatMap(expand)].filter((folder) => isProgram(join(folder, name)));
}

/** A `*` stands for a version. The newest comes first. */
function expand(place: string): string[] {
  const [, parent, prefix = "", rest = ""] = /^(.*)\/([^/]*)\*(.*)$/.exec(place) ?? [];
  if (!parent) return [place];
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((entry) => entry.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((entry) => join(parent, entry, rest));
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
