import { derivedId } from "@hookledger/crypto";
import { type FactOf, HOSTED_STAGES } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import { hostedInvoiceId } from "../books/ids.ts";
import { revise } from "../books/revise.ts";
import type { InvoiceRow, PaymentRow } from "../books/rows.ts";
import { BLANK_INVOICE, paymentsOf } from "../invoices/invoice.ts";
import { amendPayment } from "../payments/amend-payment.ts";
import { BLANK_PAYMENT, creditHosted, holdUnknownAmount } from "../payments/lifecycle.ts";
import { waitingReviews } from "../reviews/reviews.ts";

type News = FactOf<"hosted.invoice">;

/** Takes in what a provider has signed about an invoice that it hosts. Any order of its news ends the same. */
export function applyHostedInvoice(books: Books, news: News): void {
  const id = hostedInvoiceId(news);
  const before = books.get("invoices", id);
  const invoice = merge(before ?? blankInvoice(books, id, news), news);
  if (invoice !== before) books.changeInvoice(invoice);
  if (before && before.asset !== invoice.asset) redenominate(books, invoice);

  const stage = invoice.hosted?.stage;
  const payment = paymentOf(books, invoice, "invoice");
  if (stage === "paid" && invoice.units !== null) creditPrice(books, invoice, payment, invoice.units);
  else if ((stage === "paid" || stage === "partially_paid") && payment.version === 0) {
    holdUnknownAmount(books, payment);
  }

  const extra = news.extraPaymentId === null ? null : paymentOf(books, invoice, "extra", news.extraPaymentId);
  if (extra?.version === 0) holdUnknownAmount(books, extra);
}

function blankInvoice(books: Books, id: string, news: News): InvoiceRow {
  return {
    ...BLANK_INVOICE,
    id,
    environment: news.environment,
    network: news.provider,
    source: news.source,
    asset: news.asset,
    decimals: news.decimals,
    createdAt: books.now,
  };
}

/** News of a later stage replaces what is known. Other news only fills gaps. */
function merge(invoice: InvoiceRow, news: News): InvoiceRow {
  const { hosted } = invoice;
  const later = !hosted || HOSTED_STAGES.indexOf(news.stage) > HOSTED_STAGES.indexOf(hosted.stage);
  const pick = <Value>(known: Value | null, told: Value | null): Value | null =>
    later ? (told ?? known) : (known ?? told);
  const reference = pick(invoice.reference, news.reference);
  const expiresAt = pick(invoice.expiresAt, news.expiresAt);
  const repriced = news.units !== null && (later || invoice.units === null);
  if (!later && !repriced && reference === invoice.reference && expiresAt === invoice.expiresAt) return invoice;

  const { asset, decimals, units } = repriced ? news : invoice;
  const { providerId: id, stage, paidAt, object } = news;
  return {
    ...invoice,
    reference,
    expiresAt,
    asset,
    decimals,
    units,
    enoughUnits: units,
    hosted: later ? { id, stage, paidAt, object, payUrl: pick(hosted?.payUrl ?? null, news.payUrl) } : hosted,
  };
}

/** What was held before the currency was known is in that currency too. */
function redenominate(books: Books, { id, asset, decimals }: InvoiceRow): void {
  for (const payment of paymentsOf(books, id).filter(({ units }) => units === null)) {
    amendPayment(books, { ...payment, asset, decimals });
    for (const review of waitingReviews(books, payment)) revise(books, "reviews", { ...review, asset, decimals });
  }
}

function creditPrice(books: Books, invoice: InvoiceRow, first: PaymentRow, priceUnits: bigint): void {
  // Where an operator has already put a figure on the first part, the rest is a payment of its own.
  const payment = first.units === null ? first : first.units < priceUnits ? paymentOf(books, invoice, "rest") : null;
  if (!payment || payment.units !== null) return;
  const { asset, decimals, reference } = invoice;
  creditHosted(books, { ...payment, asset, decimals, reference }, priceUnits - (first.units ?? 0n));
}

/** The stored payment with this identity, or a blank one. */
function paymentOf(books: Books, invoice: InvoiceRow, ...identity: string[]): PaymentRow {
  const id = derivedId("pay", invoice.id, ...identity);
  const stored = paymentsOf(books, invoice.id).find((payment) => payment.id === id);
  if (stored) return stored;
  const { environment, network, source, asset, decimals, reference } = invoice;
  const [invoiceId, createdAt, deliveryId] = [invoice.id, books.now, books.checkpoint.recordId];
  return {
    ...BLANK_PAYMENT,
    id,
    environment,
    network,
    source,
    asset,
    decimals,
    reference,
    invoiceId,
    createdAt,
    deliveryId,
  };
}
