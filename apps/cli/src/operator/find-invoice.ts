import type { Client } from "@hookledger/client/api";

/** An id wins, since a reference is any text and may look like one. Of a reference's invoices, it is the latest. */
export async function findInvoiceId(client: Client, idOrReference: string): Promise<string> {
  const { invoices } = await client.search(idOrReference);
  if (invoices.some(({ id }) => id === idOrReference)) return idOrReference;
  const { data } = await client.invoices.page({ reference: idOrReference, order: "desc", limit: 1 });
  return data[0]?.id ?? idOrReference;
}
