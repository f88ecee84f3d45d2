import { pipeline } from "node:stream/promises";
import { type Connection, connect } from "./connect.ts";
import { print } from "./print.ts";

interface ExportOptions extends Connection {
  from?: string;
  to?: string;
  asOf?: string;
  account?: string;
}

export async function exportBooks(what: string | undefined, options: ExportOptions): Promise<void> {
  const list = what ?? "journal";
  if (list !== "journal" && list !== "balances")
    throw new Error("export writes the journal or the balances; hookledger log export backs up the log");
  const { from, to, asOf, account } = options;
  // The API refuses a filter that the list does not have.
  const query = { from, to, as_of: asOf, account };
  const books = (await connect(options))[list];
  if (options.json) for await (const item of books.list({ ...query, limit: 1000 })) await print(JSON.stringify(item));
  else await pipeline((await books.csv(query)).body ?? [], process.stdout);
}
