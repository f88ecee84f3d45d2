import type { Client } from "@hookledger/client/api";
import type { SandboxPayment, SandboxPaymentRequest, SandboxTransfer } from "@hookledger/schemas";
import { type Connection, connect } from "./connect.ts";
import { findInvoiceId } from "./invoices.ts";
import { print } from "./print.ts";
import { resolveCommand } from "./spending.ts";

type PayOptions = Connection &
  Pick<SandboxPaymentRequest, "customer" | "chain" | "asset" | "how"> & { refund?: string };

export async function pay(invoice: string | undefined, options: PayOptions): Promise<void> {
  const client = await connect(options);
  if (!(await client.status()).sandbox) throw new Error("only the sandbox of hookledger dev can make up a payment");
  const paid = await send(client, invoice, options);
  if (options.json) return print(JSON.stringify(paid));
  const transfer = `in ${paid.txid}: ${paid.amount} ${paid.asset} on ${paid.chain}`;
  if (options.refund !== undefined)
    return print(`Sent the refund ${transfer}\nNow run: ${resolveCommand(options.refund, paid.txid)}`);
  const payee = "invoice_id" in paid ? paid.invoice_id : `the deposit address of ${options.customer}`;
  await print(`Sent a payment to ${payee} ${transfer}`);
}

/** Everything that was typed is passed on, so that the API refuses what does not go together. */
async function send(
  client: Client,
  invoice: string | undefined,
  { customer, refund, chain, asset, how }: PayOptions,
): Promise<SandboxPayment | SandboxTransfer> {
  const wish = { invoice_id: invoice && (await findInvoiceId(client, invoice)), customer, chain, asset, how };
  if (refund !== undefined) return client.sandbox.sendRefund({ ...wish, review_id: refund });
  return customer === undefined ? client.sandbox.pay(wish) : client.sandbox.topUp({ ...wish, customer });
}
