import { holdingAccount } from "../accounts.ts";
import { announce, assetToken, placeToken } from "../announce.ts";
import type { Books } from "../books/books.ts";
import { revise } from "../books/revise.ts";
import type { PaymentRow, Posting } from "../books/rows.ts";
import { appendEntry, type Cause } from "../journal.ts";
import { settingsOf } from "../settings.ts";
import { paymentView } from "../views/payment-view.ts";

/** A payment of which nothing is known or decided. It has every field, since V8 copies rows of one shape fastest. */
export const BLANK_PAYMENT: PaymentRow = {
  id: "",
  environment: "test",
  network: "",
  chain: null,
  source: null,
  contract: null,
  asset: null,
  decimals: null,
  createdAt: 0,
  version: 0,
  trail: [],
  kind: "invoice",
  status: "detected",
  reason: null,
  txid: null,
  from: null,
  address: null,
  units: null,
  creditedUnits: 0n,
  countedUnits: 0n,
  expected: false,
  shortfallHandled: false,
  blockNumber: null,
  blockTime: null,
  confirmations: null,
  basis: null,
  requiredDepth: null,
  confirmedAt: null,
  reversedAt: null,
  invoiceId: null,
  reference: null,
  postings: [],
  reviewIds: [],
  deliveryId: null,
};

/** Stores a payment, keeps its invoice's list of payments, and announces a new status. */
export function savePayment(books: Books, payment: PaymentRow): PaymentRow {
  const { saved, previous } = revise(books, "payments", payment);
  if (saved === previous) return saved;

  if (previous?.invoiceId && previous.invoiceId !== saved.invoiceId) {
    const left = books.require("invoices", previous.invoiceId);
    books.changeInvoice({ ...left, paymentIds: left.paymentIds.filter((id) => id !== saved.id) });
  }
  if (saved.invoiceId) {
    const invoice = books.require("invoices", saved.invoiceId);
    if (previous?.invoiceId === invoice.id) books.touchInvoice(invoice.id);
    else books.changeInvoice({ ...invoice, paymentIds: [...invoice.paymentIds, saved.id] });
  }

  if (saved.status !== previous?.status) {
    announce(books, {
      entity: saved,
      deliveryId: saved.deliveryId,
      type: `payment.${saved.status}`,
      subject: ["payment", saved.status, placeToken(saved), assetToken(saved)],
      data: paymentView(saved, settingsOf(books)),
    });
  }
  return saved;
}

/** Writes an entry in a payment's name. The caller saves the payment that this returns. */
export function post(books: Books, payment: PaymentRow, posting: Posting, cause: Cause): PaymentRow {
  if (posting.units === 0n) return payment;
  appendEntry(books, payment, posting, { paymentId: payment.id, ...cause });
  return { ...payment, postings: [...payment.postings, posting] };
}

/** Books money as having arrived where it sits, for an account. */
export function receive(books: Books, payment: PaymentRow, account: string, units: bigint): PaymentRow {
  return post(books, payment, { debit: holdingAccount(payment), credit: account, units }, { reason: "payment" });
}
