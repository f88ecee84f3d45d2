import { writeFile } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { OperatorError } from "@hookledger/runtime";
import { template } from "./init-template.ts";

/** The build writes it. */
const SCHEMA_FILE = fileURLToPath(new URL("./hookledger.schema.json", import.meta.url));

export async function init({ config: file }: { config: string }): Promise<void> {
  await writeFile(file, template(relative(dirname(file), SCHEMA_FILE)), { flag: "wx", mode: 0o600 }).catch(
    ({ code }) => {
      throw new OperatorError(
        code === "EEXIST"
          ? `${file} exists, and was left as it is: name another file with --config`
          : `can't write ${file} (${code})`,
      );
    },
  );
  console.log(`Wrote ${file}. It holds fresh tokens, so keep it out of version control.

Uncomment a chain or a source in it, and then:

  hookledger doctor chains sources --config ${file}
  hookledger dev --config ${file}`);
}
