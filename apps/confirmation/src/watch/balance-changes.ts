import { NONCE, sumUnits } from "@hookledger/schemas";
import type { Change } from "./locate.ts";
import { readBalances } from "./read-balances.ts";
import type { Watch } from "./watch.ts";
import { type BalanceReadings, excessOf, gapOf, type WatchedSlot } from "./watched.ts";

// Reports changes of a coin balance that no transaction explains. Such a rise may be a payment, or our own coin moved
// through a contract. In that case another address of ours has less, so the rise is marked `mayBeOwn`.

/** Each costs a call. */
const MAX_TREASURY_NONCES = 20;
/** A node may answer for a past block with the balance of an earlier one, so a rise can seem this many blocks late. */
const MAX_STALE_BLOCKS = 32;

function fundedCoin({ mirror }: Watch): WatchedSlot[] {
  const funded: WatchedSlot[] = [];
  for (const { slots } of mirror.addresses.values()) {
    const coin = slots.find(({ contract }) => contract === null);
    if (coin?.holding && (coin.holding.units !== 0n || coin.holding.changes.length > 0)) funded.push(coin);
  }
  return funded;
}

/**
 * Reads the coin balance of every address that has any, so that a fall is investigated before a rise is credited. Over
 * a span, an incoming payment can hide a fall, so the treasury's nonces are read too.
 */
export async function readFunded(watch: Watch, readings: BalanceReadings, changes: Change[]): Promise<void> {
  const { mirror, plan } = watch;
  const coin = fundedCoin(watch).filter(({ holding }) => holding?.units !== 0n);
  const hasSpan = plan.hasNonces && changes.some(({ span }) => span);
  const treasury = hasSpan ? [...mirror.addresses.values()].filter(({ kind }) => kind === "treasury") : [];
  const nonces = treasury.slice(0, MAX_TREASURY_NONCES).map(mirror.nonceOf);
  const unread = [...coin, ...nonces].filter((slot) => !readings.has(slot));
  for (const [slot, reading] of await readBalances(watch, unread)) readings.set(slot, reading);
}

/** Writes a `balance.changed` fact for each change, in order. The fold works out how much of it is unexplained. */
export async function writeBalanceChanges(watch: Watch, changes: Change[], readings: BalanceReadings): Promise<void> {
  const { pool, writer, nodes } = watch;
  if (changes.length === 0) return;
  // A webhook may have announced this payment meanwhile. It is read first, so that the rise joins it and makes no
  // second one.
  await watch.readAnnounced().then(watch.catchUp);
  const funded = fundedCoin(watch);
  /** An address that no node would read may have fallen too. */
  const hasFallen = funded.some((slot) => {
    const reading = readings.get(slot);
    return reading ? (gapOf(slot, reading) ?? 0n) < 0n : slot.holding?.units !== 0n;
  });

  const reorganised = new Set<WatchedSlot>();
  for (const change of changes) {
    const { watched, number, units, previousUnits, span } = change;
    if (reorganised.has(watched)) continue;
    const block = await nodes.minedBlock(number);
    // The bisection went by heights, which a reorg may have given to other blocks since.
    const pinned = watch.plan.hasPastState
      ? await nodes.read((reader) => reader.balancesAt([watched], block))
      : [units];
    if (pinned?.[0] !== units) {
      // The slot's later changes are skipped too, or they would include this one's coin under the wrong block and time.
      reorganised.add(watched);
      continue;
    }
    const hasOwnFall = changes.some(
      (other) => other.watched === watched && other.stepUnits < 0n && other.number < number,
    );
    const excess = excessOf(watched, { block, units }) ?? 0n;
    const mayBeOwn =
      hasFallen ||
      hasOwnFall ||
      funded.some((slot) => slot !== watched && hasSpent(slot, change, excess)) ||
      funded.some((slot) => hasLostTrack(slot, change, readings)) ||
      (change.isUnread === true &&
        (await hasAnyChanged(
          watch,
          funded.filter((slot) => slot !== watched),
          number,
        ))) ||
      (await followsOwnCall(watch, change));
    const about = { network: pool.chain.network.id, address: watched.address };
    writer.write({ type: "balance.changed", ...about, block, units, previousUnits, span, mayBeOwn });
  }
  await watch.catchUp();
}

/**
 * Whether a contract call of ours that no trace shows may have brought the coin. No fall gives such a call away once it
 * is booked, or if it is a swap or a withdrawal.
 */
async function followsOwnCall({ mirror, plan }: Watch, { span, number }: Change): Promise<boolean> {
  const after = span?.after?.number ?? number - 1;
  return mirror.hasUnseenCall(after - (plan.hasPastState ? MAX_STALE_BLOCKS : 0), number);
}

/**
 * Whether an address has a fall under review that may be from the change's blocks, or over a span has sent a transaction
 * that was not found.
 */
function hasLostTrack(coin: WatchedSlot, { span, number }: Change, readings: BalanceReadings): boolean {
  const start = span ? (span.after?.number ?? -1) : number - 1;
  const reviewed = (slot?: WatchedSlot): bigint => {
    const difference = slot?.holding?.difference;
    return difference && difference.number > start ? difference.units : 0n;
  };
  if (reviewed(coin) < 0n) return true;
  const nonce = span && coin.owner.slots.find(({ contract }) => contract === NONCE);
  if (!nonce) return false;
  const reading = readings.get(nonce);
  return reviewed(nonce) > 0n || (reading !== undefined && (gapOf(nonce, reading) ?? 0n) > 0n);
}

/** Whether an address spent enough within a span to be the source. In a single block, the books check that themselves. */
function hasSpent({ holding }: WatchedSlot, { span, number }: Change, excess: bigint): boolean {
  if (!span || !holding) return false;
  const spent = holding.changes.filter(([at, units]) => units < 0n && at <= number && at > (span.after?.number ?? -1));
  return spent.length > 0 && -2n * sumUnits(spent.map(([, units]) => units)) >= excess;
}

/** Whoever sends a transaction pays a fee, so a balance that stays the same through a block shows that it sent none. */
async function hasAnyChanged({ nodes }: Watch, slots: WatchedSlot[], number: number): Promise<boolean> {
  if (slots.length === 0) return false;
  const at = (height: number): Promise<(bigint | null)[] | null> =>
    nodes.read((reader) => reader.balancesAt(slots, { number: height }));
  const [before, after] = [await at(number - 1), await at(number)];
  return !before || !after || before.some((units, index) => units === null || units !== after[index]);
}
