/** A TRC-10 token has a number where others have a contract, and the books write it `trc10:1002000`. */
export function trc10Contract(id: string): string {
  return `trc10:${id}`;
}

/** Null for any other contract. */
export function trc10Id(contract: string): string | null {
  return /^trc10:([1-9]\d{6,18})$/.exec(contract)?.[1] ?? null;
}
