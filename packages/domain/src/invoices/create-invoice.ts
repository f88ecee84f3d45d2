import type { Environment, FactOf, InvoiceStatus, Network } from "@hookledger/schemas";
import { findAddress, registerAddress } from "../addresses.ts";
import type { Books } from "../books/books.ts";
import type { AddressRow, InvoiceRow } from "../books/rows.ts";
import { Refusal, refuseNothing } from "../refusal.ts";
import { findAsset, placeOn, policyOf, requireActiveNetwork } from "../settings.ts";
import { releasedAt } from "./tenancy.ts";

const BPS = 10_000n;
const HOLDS_REFERENCE: InvoiceStatus[] = ["open", "processing", "underpaid", "paid"];

/** What every invoice starts with. `refreshInvoice` gives it its first version, and announces it. */
export const BLANK_INVOICE: InvoiceRow = {
  id: "",
  reference: null,
  environment: "test",
  network: "",
  chain: null,
  source: null,
  asset: "",
  decimals: 0,
  units: null,
  enoughUnits: null,
  createdAt: 0,
  expiresAt: null,
  version: 0,
  trail: [],
  status: "open",
  contract: null,
  countedUnits: 0n,
  receivedUnits: 0n,
  pendingUnits: 0n,
  address: null,
  previousId: null,
  cancelledAt: null,
  paidAt: null,
  dueAt: null,
  watchMs: 0,
  metadata: {},
  hosted: null,
  paymentIds: [],
};

export function createInvoice(books: Books, command: FactOf<"invoice.create">): void {
  if (books.get("invoices", command.id)) return;
  refuseNothing(command.units);
  const network = requireActiveNetwork(books, command.network);
  const asset = findAsset(network, command.contract);
  if (asset?.decimals !== command.decimals) {
    throw new Refusal("invalid", "the asset is not in the configuration that is in force");
  }
  refuseTakenReference(books.invoicesWithReference(command.reference), network.environment);
  const address = command.address === null ? takeFromPool(books, network) : takeNamed(books, network, command.address);

  const { toleranceBps, watchPeriodMs } = policyOf(books);
  const invoice: InvoiceRow = {
    ...BLANK_INVOICE,
    ...placeOn(network),
    id: command.id,
    reference: command.reference,
    contract: asset.contract,
    asset: asset.symbol,
    decimals: asset.decimals,
    units: command.units,
    enoughUnits: command.units - (command.units * BigInt(toleranceBps)) / BPS,
    address: address.address,
    previousId: address.invoiceId,
    createdAt: books.now,
    expiresAt: command.expiresAt,
    dueAt: command.expiresAt,
    watchMs: watchPeriodMs,
    metadata: command.metadata,
  };
  const { position } = books.checkpoint;
  books.put("addresses", { ...address, invoiceId: invoice.id, freeAt: releasedAt(invoice), position });
  books.changeInvoice(invoice);
}

/** `namesakes` are the invoices that have the reference already. */
export function refuseTakenReference(namesakes: InvoiceRow[], environment: Environment): void {
  const holder = namesakes
    .filter((invoice) => invoice.environment === environment && HOLDS_REFERENCE.includes(invoice.status))
    .sort((a, b) => (a.id < b.id ? -1 : 1))[0];
  if (holder)
    throw new Refusal("conflict", `the reference already has the invoice ${holder.id}, which is ${holder.status}`);
}

function takeFromPool(books: Books, network: Network): AddressRow {
  const address = books.firstInPool(network.id);
  if (!address || address.freeAt > books.now) {
    throw new Refusal("conflict", `the pool on ${network.chain} has no free address: add some, or name an address`);
  }
  return address;
}

function takeNamed(books: Books, network: Network, address: string): AddressRow {
  const known = findAddress(books, network, address);
  if (known && known.freeAt > books.now) {
    const until = new Date(known.freeAt).toISOString();
    throw new Refusal("conflict", `${address} serves the invoice ${known.invoiceId} until ${until}`);
  }
  const kind = known?.kind === "pool" ? "pool" : "invoice";
  return registerAddress(books, network, { address, kind, reference: known?.reference ?? null, since: null });
}
