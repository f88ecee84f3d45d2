import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { run } from "./rig/command.fixture.ts";
import { prepareDeployment, TOKENS } from "./rig/deployment.fixture.ts";

/** The rows of a page's tables that have this first heading, by their first cell. */
function rowsOf(page, heading) {
  const tables = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), "utf8").match(/(^\|.*\n)+/gm);
  const cells = tables.map((table) =>
    table
      .trim()
      .split("\n")
      .map((row) =>
        row
          .split("|")
          .slice(1, -1)
          .map((cell) => cell.trim()),
      ),
  );
  const rows = cells.filter(([[first]]) => first === heading).flatMap((table) => table.slice(2));
  return new Map(rows.map(([first, ...rest]) => [first.replaceAll("`", ""), rest]));
}

/** The path and schema of every value in a JSON Schema. */
function leavesOf(schema, path = []) {
  if (schema.anyOf) return schema.anyOf.flatMap((form) => leavesOf(form, path));
  if (schema.type === "null") return [];
  if (schema.items) return leavesOf(schema.items, path);
  if (!schema.properties) return [{ path, schema }];
  const named = schema.additionalProperties ? { "<name>": schema.additionalProperties } : {};
  return Object.entries({ ...schema.properties, ...named }).flatMap(([key, each]) => leavesOf(each, [...path, key]));
}

test("every key of the configuration is documented, and no other", async () => {
  const rows = rowsOf("configuration.md", "Key");
  const used = new Set();
  for (const { path, schema } of leavesOf(JSON.parse((await run(["schema"])).stdout))) {
    // A row may stand for the keys inside it, if it names them.
    const depth = path.findIndex((_, index) => rows.has(path.slice(0, index + 1).join("."))) + 1;
    expect(depth, path.join(".")).toBeGreaterThan(0);
    const key = path.slice(0, depth).join(".");
    const [byDefault, meaning] = rows.get(key);
    for (const inner of path.slice(depth).filter((each) => each !== "<name>"))
      expect(meaning, key).toContain(`\`${inner}\``);
    if (schema.default !== undefined) expect(byDefault, key).toContain(String(schema.default));
    used.add(key);
  }
  expect(used).toEqual(new Set(rows.keys()));
});

test("every call of the API is documented with its role and filters, and no other", async () => {
  const shop = await prepareDeployment();
  onTestFinished(() => shop.stop());
  await shop.configure({});
  await shop.start(["ledger"]);
  const rows = rowsOf("api.md", "Call");
  // Only the sandbox has it.
  expect(rows.delete("POST /v1/sandbox/payments")).toBe(true);
  const calls = Object.entries((await shop.call("GET", "/openapi.json")).body.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { parameters = [] }]) => ({
      method: method.toUpperCase(),
      path,
      parameters,
    })),
  );
  expect(new Set(rows.keys())).toEqual(new Set(calls.map(({ method, path }) => `${method} ${path}`)));

  for (const { method, path, parameters } of calls) {
    const [role, notes] = rows.get(`${method} ${path}`);
    const { status, body } = await shop.call(method, path, { token: TOKENS.read });
    expect(status === 403 ? /needs the role (\w+)/.exec(body.detail)[1] : "read", path).toBe(role);
    for (const { name } of parameters.filter(
      (each) => each.in === "query" && !/^(limit|cursor|from|to|order)$/.test(each.name),
    ))
      expect(notes, path).toContain(`\`${name}`);
  }
});
