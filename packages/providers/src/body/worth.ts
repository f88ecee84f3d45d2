/** The decimals of a price at a provider that takes any currency. */
export const PRICE_DECIMALS = 18;
/** A float's or a rate's digits can run far past a coin's decimals. */
export const COIN_DECIMALS = 36;

const COIN_DIGITS = 8;
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));

/**
 * Rounds the worth of some coin down to the cent, or whatever is the currency's smallest part. A payer is asked for
 * coin that is rounded up, so without this nearly every invoice would be overpaid by a fraction.
 */
export function roundWorth(units: bigint, currency: string): bigint {
  const format = CURRENCIES.has(currency) ? new Intl.NumberFormat("en", { style: "currency", currency }) : null;
  const digits = format?.resolvedOptions().maximumFractionDigits ?? COIN_DIGITS;
  return units - (units % 10n ** BigInt(PRICE_DECIMALS - digits));
}
