// Old books must replay as they were, so a change of the rules holds only from the settings record that announces it.
// Prefer a new fact or a new setting, which no old log has. Where a rule must differ for the same facts, raise the
// version, add a predicate here, and keep a golden log that fails without it.

/** The version that this code puts into its settings record. */
export const RULES_VERSION = 2;

/** Version 1 applied any fact, whoever had appended it. The golden log `misaddressed` holds such records. */
export function checksWriters(rules: number): boolean {
  return rules >= 2;
}

/**
 * Version 1 made an event's id of its row's version, which depends on the route by which we learned of a payment. Every
 * golden log has such ids.
 */
export function countsEvents(rules: number): boolean {
  return rules >= 2;
}

/**
 * An address belongs to one payer for good, and a payment to whoever had the address when it was first made. Version 1
 * gave a pool address to the next invoice as soon as the watch period had ended, as in the golden log `chain-shop`.
 */
export function keepsAddresses(rules: number): boolean {
  return rules >= 2;
}
