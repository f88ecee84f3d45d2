export interface BlockId {
  hash: string;
  number: number;
}

export interface Header extends BlockId {
  parentHash: string;
  /** Milliseconds since 1970. */
  time: number;
}

/** Tron names a transaction's block by its time instead of its hash. Each time is one producer's slot. */
export type BlockClaim = BlockId | Pick<Header, "number" | "time">;
