import { posix } from "node:path";
import { parseAst } from "vitest/node";

const BASE = ["schemas", "crypto"];
const FOR_SERVICES = [...BASE, "domain", "chains", "providers", "runtime", "client"];
const SERVICES = ["ingress", "ledger", "confirmation", "reconciler", "notifier"];

/** What each workspace may import. A name covers all of a package's entries; `name/entry` covers only that one. */
const LAYERS = {
  "packages/schemas": [],
  "packages/crypto": [],
  "packages/domain": BASE,
  "packages/chains": BASE,
  "packages/providers": [...BASE, "chains/address"],
  "packages/runtime": BASE,
  "packages/client": BASE,
  "packages/sandbox": BASE,
  "packages/e2e": ["sandbox", "client"],
  "apps/ingress": FOR_SERVICES,
  "apps/ledger": FOR_SERVICES.filter((name) => name !== "providers"),
  "apps/confirmation": FOR_SERVICES,
  "apps/reconciler": FOR_SERVICES,
  "apps/notifier": FOR_SERVICES,
  "apps/console": ["client"],
  "apps/cli": [...FOR_SERVICES, ...SERVICES, "console", "sandbox"],
};

const PURE_LIBRARIES = ["zod"];
const IMPURE_NAMES = ["randomId", "fetch", "setTimeout", "setInterval", "globalThis"];
const IMPURE_MEMBERS = /^(Date\.now|Math\.random|(process|performance|crypto|console)\..*)$/;

/** Every way in which one file, named from the repository's root, breaks the layers. */
export function findBreaches(file, source) {
  const workspace = file.split("/", 2).join("/");
  if (!LAYERS[workspace]) return [`${file} is in a workspace that has no layer`];
  const isTest = /\.(test|long|fixture)\.\w+$/.test(file);
  const allowed = isTest ? [...LAYERS[workspace], "sandbox"] : LAYERS[workspace];
  const mustBePure = workspace === "packages/domain" && !isTest;

  function mayImport(specifier) {
    if (specifier.startsWith("/")) return false;
    if (specifier.startsWith(".")) {
      if (!isTest && /\.(test|fixture)\.\w+$/.test(specifier)) return false;
      return posix.join(posix.dirname(file), specifier).startsWith(`${workspace}/`);
    }
    const [, entry] = specifier.split("@hookledger/");
    if (entry) return allowed.some((name) => entry === name || entry.startsWith(`${name}/`));
    return !mustBePure || PURE_LIBRARIES.includes(specifier);
  }

  const lang = file.endsWith(".d.ts") ? "dts" : posix.extname(file).slice(1);
  return [...walk(parseAst(source, { lang }, file))].flatMap((node) => {
    const specifier = importedBy(node);
    if (specifier && !mayImport(specifier)) return [`${file} imports ${specifier}`];
    const impurity = mustBePure && impurityOf(node);
    return impurity ? [`${file} uses ${impurity}`] : [];
  });
}

function importedBy(node) {
  if (node.type === "CallExpression" && node.callee.name === "require") return node.arguments[0]?.value;
  // Static, dynamic and type imports, and re-exports.
  return /Import|Export/.test(node.type) ? node.source?.value : undefined;
}

function impurityOf(node) {
  if (node.type === "Identifier" && IMPURE_NAMES.includes(node.name)) return node.name;
  if (node.type === "NewExpression" && node.callee.name === "Date" && node.arguments.length === 0) return "new Date()";
  if (node.type === "CallExpression" && node.callee.name === "Date") return "Date()";
  if (node.type !== "MemberExpression") return undefined;
  return IMPURE_MEMBERS.exec(`${node.object.name}.${node.property.name ?? node.property.value}`)?.[0];
}

function* walk(value) {
  if (typeof value !== "object" || value === null) return;
  if (typeof value.type === "string") yield value;
  for (const child of Object.values(value)) yield* walk(child);
}
