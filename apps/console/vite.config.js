import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The Content-Security-Policy allows no `data:` URL.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // The client takes two functions from the schemas, and the page needs none of the rest.
      treeshake: { moduleSideEffects: (id) => !id.includes("/packages/schemas/") },
      // Libraries say "use client", which means nothing where there is no server rendering.
      checks: { moduleLevelDirective: false },
    },
  },
  server: { proxy: { "/v1": "http://127.0.0.1:8081" } },
  plugins: [
    {
      name: "compressed copies",
      writeBundle({ dir }, bundle) {
        for (const name of Object.keys(bundle).filter((each) => each.startsWith("assets/"))) {
          const bytes = readFileSync(`${dir}/${name}`);
          writeFileSync(`${dir}/${name}.br`, brotliCompressSync(bytes));
          writeFileSync(`${dir}/${name}.gz`, gzipSync(bytes));
        }
      },
    },
  ],
});
