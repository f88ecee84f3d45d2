import { readFile } from "node:fs/promises";
import { type Address, type AddressRequest, ApiError, type Client } from "@hookledger/client/api";
import { parse } from "csv-parse/sync";
import { printable } from "../output/table.ts";

const COLUMNS = ["address", "chain", "kind", "reference", "since"];

interface Line {
  record: string[];
  info: { lines: number };
}

/** Registers all of a file's addresses or none. A file without a heading is a list of addresses. */
export async function importFile(client: Client, file: string, defaults: Partial<AddressRequest>): Promise<Address[]> {
  const lines = readLines(await readFile(file));
  const headingAt = lines.findIndex(({ record }) => record.some((cell) => cell.toLowerCase() === "address"));
  const headings = lines[headingAt]?.record.map((cell) => cell.toLowerCase()) ?? ["address"];
  const rows = lines.slice(headingAt + 1);
  if (rows.length === 0) throw new Error(`${file} holds no address`);
  // An export has columns of its own, but one of ours that is misspelt must not pass in silence.
  const unused = headings.filter((heading) => heading !== "" && !COLUMNS.includes(heading));
  if (unused.length > 0)
    console.error(printable(`${file}: ignoring ${unused.join(", ")}, and reading only ${COLUMNS.join(", ")}`));

  const requests = rows.map(({ record, info }) => {
    if (record.slice(headings.length).some((cell) => cell !== ""))
      throw new Error(`${file}, line ${info.lines}: there are more columns than headings`);
    // A customer's name in the wrong encoding would open an account of its own.
    if (record.some((cell) => cell.includes("\ufffd")))
      throw new Error(`${file}, line ${info.lines}: save the file as UTF-8`);
    const cells = COLUMNS.map((column) => [column, record[headings.indexOf(column)]]).filter(([, cell]) => cell);
    const request = { ...defaults, ...Object.fromEntries(cells) };
    const lacking = ["address", "chain", "kind"].find((column) => !request[column]);
    if (lacking)
      throw new Error(
        `${file}, line ${info.lines}: has no ${lacking}${lacking === "address" ? "" : `, and --${lacking} is not given`}`,
      );
    return request;
  });
  return client.addresses.register(requests).catch((error) => {
    if (!(error instanceof ApiError) || error.kind !== "invalid") throw error;
    throw new Error(
      `${file}: ${error.message.replace(/(?<=^|; )(\d+)\./g, (_match, index) => `line ${rows[index]?.info.lines}, `)}`,
    );
  });
}

function readLines(bytes: Buffer): Line[] {
  const options = {
    bom: true,
    trim: true,
    relax_column_count: true,
    skip_empty_lines: true,
    skip_records_with_empty_values: true,
    info: true,
  };
  // Only the heading's own separator counts, so that a reference may hold either of the others.
  const delimiter =
    /address"? *([,;\t])|([,;\t]) *"?address/i.exec(bytes.toString().replaceAll("\0", ""))?.slice(1).find(Boolean) ??
    ",";
  return parse(bytes, { ...options, delimiter, record_delimiter: ["\r\n", "\n", "\r"] }) as unknown as Line[];
}
