import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findBreaches } from "./layers.fixture.ts";

const ROOT = new URL("..", import.meta.url);

function sourceFiles(folder) {
  return readdirSync(new URL(folder, ROOT), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return /^(node_modules|dist|\..*)$/.test(entry.name) ? [] : sourceFiles(path);
    return /\.[jt]sx?$/.test(path) ? [path] : [];
  });
}

test("every file keeps to its layer, and the domain is pure", () => {
  const files = ["apps", "packages"].flatMap(sourceFiles);
  expect(files).toContain("packages/schemas/src/index.ts");
  expect(files.flatMap((file) => findBreaches(file, readFileSync(new URL(file, ROOT), "utf8")))).toEqual([]);
});

test.each([
  ["apps/ledger/src/a.ts", 'import { a } from "@hookledger/providers";', "imports @hookledger/providers"],
  ["apps/ingress/src/a.ts", 'import type { A } from "@hookledger/ledger";', "imports @hookledger/ledger"],
  ["apps/ingress/src/a.ts", 'await import("@hookledger/sandbox");', "imports @hookledger/sandbox"],
  ["apps/ingress/src/a.ts", 'type A = import("@hookledger/cli").A;', "imports @hookledger/cli"],
  ["apps/ingress/src/a.ts", 'import "./a.fixture.ts";', "imports ./a.fixture.ts"],
  ["packages/providers/src/a.ts", 'export * from "@hookledger/chains";', "imports @hookledger/chains"],
  ["packages/chains/src/a.ts", 'export { a } from "../../runtime/src/a.ts";', "imports ../../runtime/src/a.ts"],
  ["packages/chains/src/a.test.ts", 'import "@hookledger/runtime";', "imports @hookledger/runtime"],
  ["packages/domain/src/a.ts", 'import "node:fs";', "imports node:fs"],
  ["packages/domain/src/a.ts", 'import "postgres";', "imports postgres"],
  ["packages/domain/src/a.ts", "const a = Date.now();", "uses Date.now"],
  ["packages/domain/src/a.ts", "const a = new Date();", "uses new Date()"],
  ["packages/domain/src/a.ts", "const a = Math.random;", "uses Math.random"],
  ["packages/domain/src/a.ts", 'import { randomId as id } from "@hookledger/crypto";', "uses randomId"],
  ["packages/unheard-of/src/a.ts", "", "is in a workspace that has no layer"],
])("%s may not say %s", (file, source, breach) => {
  expect(findBreaches(file, source)).toEqual([`${file} ${breach}`]);
});

test.each([
  ["packages/providers/src/a.ts", 'import "@hookledger/chains/address";'],
  ["packages/runtime/src/a.fixture.ts", 'import "@hookledger/sandbox/testing";'],
  ["packages/domain/src/deep/a.ts", 'import "../b.ts"; new Date(0); // Date.now(), import "node:fs"'],
])("%s may say %s", (file, source) => {
  expect(findBreaches(file, source)).toEqual([]);
});
