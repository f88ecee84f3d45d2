import { askLedger, type Bus } from "@hookledger/runtime";
import { type HostedInvoice, MAX_QUERY_ROWS } from "@hookledger/schemas";

export async function listInvoices(bus: Bus, source: string, which: "unpaid" | "paid"): Promise<HostedInvoice[]> {
  let page = await askLedger(bus, "unpaid", { source, which, after: null });
  const invoices = [...page.rows];
  while (page.rows.length === MAX_QUERY_ROWS) {
    page = await askLedger(bus, "unpaid", { source, which, after: page.cursor });
    invoices.push(...page.rows);
  }
  return invoices;
}
