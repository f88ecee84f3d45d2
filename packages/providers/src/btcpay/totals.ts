import { type HostedMoney, type HostedTotal, type JsonObject, providerId } from "@hookledger/schemas";
import { COIN_DECIMALS, PRICE_DECIMALS, readAmountDown, roundWorth } from "../body/amount.ts";
import { readIdentifier, readTime } from "../body/fields.ts";
import { isJsonObject } from "../body/json.ts";
import { UnreadableError } from "../source.ts";

/** By default, BTCPay stops watching a payment that has not confirmed after a day. */
const UNCONFIRMED_TIMEOUT_MS = 24 * 3_600_000;
/** Dividing by this turns a coin amount times a rate into `PRICE_DECIMALS`. */
const PRODUCT_SCALE = 10n ** BigInt(2 * COIN_DECIMALS - PRICE_DECIMALS);
const SATOSHI = 10n ** BigInt(COIN_DECIMALS - 8);

interface Payment {
  id: string;
  at: number | null;
  isSettled: boolean;
  /** The payment's value, and that of one satoshi of its coin. Both are a coin amount times a rate, not yet scaled. */
  worth: bigint;
  satoshiWorth: bigint;
}

/**
 * The invoice's running total after each settled payment. The list stops at the first payment that may still confirm,
 * so a later read can only append to it.
 */
export function readTotals(
  { invoice, methods, readAt }: { invoice: JsonObject } & JsonObject,
  currency: string,
): Pick<HostedMoney, "totals" | "final"> {
  if (!Array.isArray(methods)) return { totals: roughTotal(invoice), final: false };
  const price = readAmountDown("amount", invoice.amount, PRICE_DECIMALS) ?? 0n;
  const expiresAt = readTime(invoice.expirationTime) ?? Infinity;
  const payments = methods
    .filter(isJsonObject)
    .flatMap(paymentsOf)
    .filter(({ isSettled, at }) => isSettled || (at ?? 0) + UNCONFIRMED_TIMEOUT_MS > (readTime(readAt) ?? 0))
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0) || (a.id < b.id ? -1 : 1));

  const totals: HostedTotal[] = [];
  let sum = 0n;
  for (const { id, at, isSettled, worth, satoshiWorth } of payments) {
    const late = (at ?? 0) > expiresAt;
    if (!isSettled) return { totals, final: late || invoice.status === "Settled" };
    sum += worth;
    const over = sum / PRODUCT_SCALE - price;
    const rounded = roundWorth(sum / PRODUCT_SCALE, currency);
    const isJustThePrice = over >= 0n && (over <= satoshiWorth / PRODUCT_SCALE || rounded < price);
    totals.push({ units: isJustThePrice ? price : rounded, at, late, paymentId: id });
  }
  return { totals, final: true };
}

function paymentsOf(method: JsonObject): Payment[] {
  const rows = Array.isArray(method.payments) ? method.payments.filter(isJsonObject) : [];
  return rows
    .filter(({ status }) => status !== "Invalid")
    .map((payment) => {
      const rate = readAmountDown("rate", method.rate, COIN_DECIMALS);
      const value = readAmountDown("payments.value", payment.value, COIN_DECIMALS);
      if (rate === null || value === null) throw new UnreadableError("payments: one has no value or no rate");
      const net = value - (readAmountDown("payments.fee", payment.fee, COIN_DECIMALS) ?? 0n);
      return {
        id: readIdentifier("payments.id", payment.id, providerId),
        at: readTime(payment.receivedDate),
        isSettled: payment.status === "Settled",
        worth: net > 0n ? net * rate : 0n,
        satoshiWorth: SATOSHI * rate,
      };
    });
}

/** Without the list of payments there is only `paidAmount`. It counts unconfirmed ones too, so it is never final. */
function roughTotal(invoice: JsonObject): HostedTotal[] {
  const units = readAmountDown("paidAmount", invoice.paidAmount, PRICE_DECIMALS);
  // `paidAmount` is rounded to cents, so it can't be compared with a top-up's price, which is not rounded.
  const isUsable = units && invoice.status !== "Invalid" && invoice.type !== "TopUp";
  return isUsable ? [{ units, at: null, late: invoice.additionalStatus === "PaidLate", paymentId: null }] : [];
}

/** Whether a listed invoice may have received more or less than expected, so that its payments must be fetched. */
export function mayDifferFromPrice({ status, additionalStatus, amount, paidAmount }: JsonObject): boolean {
  const figure = (value: unknown): number => Number(value ?? Number.NaN);
  const expected = status === "Settled" ? figure(amount) : 0;
  return (additionalStatus ?? "None") !== "None" || (paidAmount !== undefined && figure(paidAmount) !== expected);
}
