import { askLedger, type Bus } from "@hookledger/runtime";
import { type HostedInvoice, MAX_QUERY_ROWS } from "@hookledger/schemas";

export async function listUnpaid(bus: Bus, source: string): Promise<HostedInvoice[]> {
  let page = await askLedger(bus, "unpaid", { source, after: null });
  const invoices = [...page.rows];
  while (page.rows.length === MAX_QUERY_ROWS) {
    page = await askLedger(bus, "unpaid", { source, after: page.cursor });
    invoices.push(...page.rows);
  }
  return invoices;
}
