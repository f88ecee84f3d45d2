// Runs an entry of the build that `cached-build.fixture.ts` has converted, with V8's code cache for each chunk.

const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { threadId } = require("node:worker_threads");

/** A cache holds only the functions that have run. By now a service has started, and most are later killed. */
const SAVE_AFTER_MS = 4000;

/** V8 rejects a cache that was made under other flags. */
const hasUsualFlags = process.execArgv.join(" ") === process.env.HOOKLEDGER_V8_FLAGS;

module.exports = function runEntry(dir, entry) {
  // Each command and each service runs other functions, so it gets caches of its own. At its first launch it borrows
  // those that were saved last.
  const isStart = process.argv[2] === "start";
  const variant = [entry, ...process.argv.slice(2, isStart ? 4 : 3)].join().replace(/\W/g, "-");
  const requireOther = createRequire(join(dir, `${entry}.js`));
  const loaded = new Map();
  const unsaved = [];

  function load(name) {
    if (!/^\.\/.*\.cjs$/.test(name)) return requireOther(name);
    if (loaded.has(name)) return loaded.get(name).exports;
    const filename = join(dir, name);
    const cacheFiles = [variant, "last"].map((whose) => `${filename}.${whose}.cache`);
    const found = cacheFiles.find(existsSync);
    const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData: found && readFileSync(found) });
    if (found !== cacheFiles[0] && hasUsualFlags) unsaved.push({ script, cacheFiles });
    const module = { exports: {} };
    loaded.set(name, module);
    script.runInThisContext()(module.exports, Object.assign(load, requireOther), module, filename, dir);
    return module.exports;
  }

  function save() {
    for (const { script, cacheFiles } of unsaved.splice(0)) {
      const cache = script.createCachedData();
      for (const file of cacheFiles) {
        const partial = `${file}.${process.pid}.${threadId}`;
        writeFileSync(partial, cache);
        renameSync(partial, file);
      }
    }
  }

  setTimeout(save, SAVE_AFTER_MS).unref();
  // A start that was refused has run too little.
  process.on("exit", (code) => (code === 0 || !isStart) && save());
  // With nothing left to do, Node would still take its heap apart before it exits.
  if (threadId === 0) process.on("beforeExit", () => process.exit());
  load(`./${entry}.cjs`);
};
