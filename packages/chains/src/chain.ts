import type { Derivation, Network } from "@hookledger/schemas";

/** The URL and the headers may hold a key, so neither is ever logged. */
export interface Endpoint {
  url: string;
  headers: Record<string, string>;
  /** Set where a Bitcoin node is Bitcoin Core, and not Esplora. */
  api?: "core";
}

/** What is watched on an EVM chain: tokens alone, its coin too, or also with traces to name a contract's payments. */
export const SCAN_LEVELS = ["tokens", "blocks", "traces"] as const;
export type ScanLevel = (typeof SCAN_LEVELS)[number];

/** A wallet's receiving addresses. The key is in none of its fields, so logging one reveals nothing. */
export interface Wallet extends Pick<Derivation, "sequence" | "fingerprint"> {
  /** It takes a millisecond or two. */
  derive(index: number): { address: string; derivation: Derivation };
}

/**
 * Thresholds for moving money off an address. They only add notes to holdings, so they are not among the books'
 * settings.
 */
export interface SweepLimits {
  /** The least coin that can pay for a token's transfer. */
  minGasUnits: bigint;
  /** By contract, or null for the coin: the least amount that is worth its fee. */
  minUnits: Map<string | null, bigint>;
}

/** How a family's addresses are watched. Times are in rounds, and a round is one `poll_interval`. */
export interface WatchPlan {
  /**
   * The rounds between two reads of an address. Hot: live invoices and the treasury. Warm: deposit and recently used
   * addresses. Cold: all others.
   */
  everyRounds: { hot: number; warm: number; cold: number };
  /** The rounds between two reads while there is no live invoice or deposit address. */
  idleRounds: number;
  /** The most slots that the node's quota allows in a round, on average. It may be a fraction. */
  slotsPerRound: number;
  /**
   * The most hot addresses in a round, on average. More than that are read round-robin, to leave quota for the other
   * tiers.
   */
  hotPerRound?: number;
  /**
   * Set where `balances` gives `unmined`. An invoice's address gets an extra read this long before the invoice expires.
   */
  beforeExpiryMs?: number;
  /** The most slots that an audit on demand reads. Those that were read longest ago come first. */
  slotsPerAudit: number;
  /**
   * The most slots that `balances` can read within one block. Slots beyond that come back null, so split a larger
   * request.
   */
  slotsPerReading?: number;
  /**
   * Set where balances include the node's pending transactions, and `search` may lack the newest blocks. A surplus is
   * credited only after it has lasted this many blocks, and a search has covered all of them.
   */
  unsettledBlocks?: number;
  /** Set if `search` can start from a time, so that no calls are needed to find that time's block. */
  searchesByTime?: true;
  /** Nodes keep the state of recent blocks, so the block in which a balance changed can be found. */
  hasPastState: boolean;
  /** Nodes give `NONCE`, at a call for each address. */
  hasNonces: boolean;
  /**
   * Set where nodes give `lastSentAfter`, at a call for each address: the rounds between two such calls, while there is
   * a live invoice or deposit address and while there is none.
   */
  senderCheckRounds?: { busy: number; idle: number };
  /**
   * Coin can arrive without a visible transaction, as when a contract sends it. Only then can a balance alone be a
   * payment.
   */
  hasHiddenCoin: boolean;
  /**
   * Set where a balance costs a call for each address, so that each new block is read whole. After downtime, the node's
   * quota allows at most so many `blocks` in any so many `rounds`.
   */
  readsBlocks?: { blocks: number; rounds: number };
}

export interface Chain {
  /** What the books know of the chain. It holds no secret. */
  network: Network;
  /** Tried in order. Empty where the chain is listed but not read. */
  rpc: Endpoint[];
  /** Where the pool's addresses come from. Null without an `xpub`, and in a process that does not read it. */
  wallet: Wallet | null;
  sweep: SweepLimits;
  pollIntervalMs: number;
  /** False where the chain is not watched, and only announced transactions are read. */
  scan: ScanLevel | false;
  watch: WatchPlan;
  /** How long healthy nodes may not know an announced transaction before it is given up on. */
  notFoundAfterMs: number;
  /** How long the head may stand still before the chain, or a node, counts as stalled. */
  stalledAfterMs: number;
}

/** Whether some payment waits until a node calls its block final. */
export function usesFinality({ depth, assets }: Network): boolean {
  return depth === "finalized" || assets.some(({ depths }) => depths.some((rule) => rule.depth === "finalized"));
}
