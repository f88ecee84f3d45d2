import { type CallOutside, type JsonObject, OutsideError } from "@hookledger/schemas";
import { type JsonApi, requireRows, unless } from "../api/json-api.ts";

const PAGE_SIZE = 100;
const MAX_PAGES = 2000;

/** The body under which an invoice from the API enters the log. */
export function bodyOf(invoice: JsonObject): Uint8Array {
  return Buffer.from(JSON.stringify({ invoice }));
}

/** Those made since `from`, newest first. One that is made meanwhile shifts the pages, which only repeats a row. */
export async function* listInvoices(ask: JsonApi, call: CallOutside, from: number): AsyncGenerator<JsonObject> {
  const query = `startDate=${Math.max(0, Math.floor(from / 1000))}&includeArchived=true&take=${PAGE_SIZE}`;
  for (let page = 0; page < MAX_PAGES; page++) {
    const { data } = await ask(call, { path: `/invoices?${query}&skip=${page * PAGE_SIZE}`, isList: true });
    const invoices = requireRows(data, "invoices");
    yield* invoices;
    if (invoices.length < PAGE_SIZE) return;
  }
  throw new OutsideError("BTCPay's list of invoices does not end");
}

export async function readInvoice(ask: JsonApi, call: CallOutside, id: string): Promise<Uint8Array | null> {
  const invoice = await ask(call, { path: `/invoices/${encodeURIComponent(id)}` }).catch(unless("not_found"));
  if (invoice && invoice.id !== id) throw new OutsideError("BTCPay's answer is not the invoice that was asked for");
  return invoice && bodyOf(invoice);
}
