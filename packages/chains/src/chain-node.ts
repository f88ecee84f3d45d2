import { type BlockMark, type CallOutside, type Network, OutsideError, type Reading } from "@hookledger/schemas";
import type { Endpoint, ScanLevel } from "./chain.ts";

export interface BlockId {
  hash: string;
  number: number;
}

export interface Header extends BlockId {
  parentHash: string;
  /** Milliseconds since 1970. */
  time: number;
}

/**
 * How a node names a transaction's block. Tron gives its time instead of its hash: each time slot has only one
 * producer.
 */
export type BlockClaim = BlockId | Pick<Header, "number" | "time">;

export interface TransactionQuery {
  txid: string;
  /** The outputs that it was seen to spend. They are used to find a replacement. */
  inputs: string[];
  /** Return an incomplete reading instead of waiting for a slow trace. */
  acceptIncomplete: boolean;
  /** The transaction can't have been mined before this time. A node without an index must search back to it. */
  since?: number;
}

/** What one node says of a transaction. Its block has not been checked, and its movements are not merged. */
export type TransactionAnswer =
  | { kind: "absent" }
  /** The node has no transaction index, and has not yet searched enough blocks to call the transaction absent. */
  | { kind: "unknown" }
  /** `traceError` is set if the reading is incomplete because a trace failed. A retry may complete it. */
  | { kind: "found"; block: BlockClaim | null; reading: Reading; traceError?: string }
  /** The block and the reading are the replacement's. */
  | { kind: "replaced"; by: string; block: BlockClaim | null; reading: Reading };

/**
 * All that a family implements: one node's answers, in canonical spelling. Failover, caching and reorgs are the
 * pool's work. A method rejects with an `OutsideError` when the node fails or its answer can't be understood.
 */
export interface ChainNode {
  networkId(): Promise<string>;
  /** Null where no contract answers. */
  tokenDecimals(contract: string): Promise<number | null>;
  head(): Promise<Header>;
  /** The height of the last final block, or null if the node can't tell. */
  finalized(): Promise<number | null>;
  /** The block at a height of the node's own chain, or null if it has none there. */
  header(number: number): Promise<Header | null>;
  transaction(query: TransactionQuery): Promise<TransactionAnswer>;
  /**
   * Whether the address has ever been paid the coin or a listed token. One that holds nothing now has sent it on. A
   * node without an index searches back only to `since`.
   */
  isUsed(address: string, since?: number): Promise<boolean>;
  reader: Reader;
}

export type ConnectNode = (
  network: Network,
  endpoint: Endpoint,
  call: CallOutside,
  scan?: ScanLevel | false,
) => ChainNode;

/** The node is set up not to answer this kind of request. The message names the setting to change. */
export class SwitchedOffError extends OutsideError {}

/** The node no longer has the blocks that the answer is in. Asking again will not help, but another node may. */
export class PrunedError extends OutsideError {}

/** The node is in its first download of the chain. */
export class SyncingError extends OutsideError {}

/** One asset at one address. `contract` is null for the coin, and `NONCE` for the count of transactions that it has sent. */
export interface Slot {
  address: string;
  contract: string | null;
}

/** What slots held at the end of one block. */
export interface Balances {
  block: BlockMark;
  /** On Bitcoin, where two blocks of one height can't be told apart by their time or their past state. */
  blockHash?: string;
  /** In the order of the slots. Null where the node failed on that slot, which says nothing of what it holds. */
  units: (bigint | null)[];
  /** Transactions in the mempool that touch the slots, where the family's nodes show them. */
  unmined: string[];
}

/** An answer is checked against as much of this as is given. */
export interface PastBlock {
  number: number;
  hash?: string;
  time?: number;
}

/** The blocks above `after`, up to and including `last`. */
export interface Range {
  after: BlockMark;
  last: BlockMark;
}

export interface Search {
  txids: string[];
  /**
   * The search covered the blocks above this height. It equals `after` if the whole range was covered, and `last` if
   * none.
   */
  reached: number;
}

/**
 * What a chain's watcher asks of one node. A txid is only a hint to read that transaction, so one too many does no harm.
 * Zero values and unlisted tokens are left out, since they cost a spammer nothing. A method rejects with an
 * `OutsideError` when the node fails.
 */
export interface Reader {
  /**
   * At the node's head, in as few calls as it allows. Every figure is of the one block that the answer names. `watched`
   * has every address of ours as a key, for a node that reads them all at the cost of one.
   */
  balances(slots: Slot[], watched?: ReadonlyMap<string, unknown>): Promise<Balances>;
  /** At an earlier block, by its hash if that is given. Null where the node does not have that block's state. */
  balancesAt(slots: Slot[], block: PastBlock): Promise<Balances["units"] | null>;
  /**
   * The transactions that moved these slots, in or out, by whatever the node offers short of past state: logs, an
   * address's history, or the blocks themselves. It goes from the newest block down, and stops after about `maxCalls`.
   * Where the node has no such means, or they would cost too much, it reaches less than the range.
   */
  search(slots: Slot[], range: Range, maxCalls: number): Promise<Search>;
  /**
   * The transactions of one block that touch any address of ours. `slots` are known to have changed in that block, so
   * it makes extra calls for them: receipts for a token, and a trace for coin that nothing else explains.
   */
  searchBlock(block: Header, slots: Slot[], isOurs: (address: string) => boolean): Promise<string[]>;
  /** The time of the block before the one with the address's last transaction, or null if it has sent none. */
  lastSentAfter?(address: string): Promise<number | null>;
  /** Like `search`, but by the node's index alone, and always of the whole range. Null where the node has no index. */
  history?(slots: Slot[], range: Range): Promise<string[] | null>;
  /** The headers from `first` up, where one call gives several. It gives at least that one, and none above `last`. */
  headers?(first: number, last: number): Promise<Header[]>;
}
