import type { Header, Span, Spotted } from "@hookledger/chains";

const MAX_KEPT_MOVEMENTS = 250_000;

type Floor = Pick<Header, "number" | "time">;

/**
 * What everyone moved in the last blocks. A new address counts from a little before it was registered, and is heard of
 * a little after, so it is looked up here instead of having those blocks read again.
 */
export interface Recent {
  /** Every scanned block from this one on is held. */
  floor(): Floor;
  all(): Iterable<Spotted>;
  /** Takes a span that is new, or that ends right below the floor. */
  addSpan(span: Span): void;
  add(spotted: Spotted[]): void;
}

export function createRecent(nextHeight: number, keepMs: number): Recent {
  const byHeight = new Map<number, Map<string, Spotted>>();
  let floor: Floor = { number: nextHeight, time: Date.now() };
  /** Where the floor can rise to, lowest first. */
  let steps: Floor[] = [];
  let size = 0;

  function add(spotted: Spotted[]): void {
    for (const each of spotted) {
      if (each.height < floor.number) continue;
      const block = byHeight.get(each.height) ?? new Map<string, Spotted>();
      const key = `${each.txid} ${each.from} ${each.to} ${each.contract}`;
      if (block.has(key)) continue;
      byHeight.set(each.height, block.set(key, each));
      size++;
    }
  }

  function prune(): void {
    for (let next = steps[0]; next && (size > MAX_KEPT_MOVEMENTS || next.time < Date.now() - keepMs); next = steps[0]) {
      for (let height = floor.number; height < next.number; height++) {
        size -= byHeight.get(height)?.size ?? 0;
        byHeight.delete(height);
      }
      floor = next;
      steps.shift();
    }
  }

  return {
    add,
    floor: () => floor,
    *all() {
      for (const block of byHeight.values()) yield* block.values();
    },
    addSpan({ first, last, spotted }) {
      if (first.number > floor.number) {
        steps = [...steps.filter(({ number }) => number < first.number), first];
      } else if (last.number >= floor.number - 1) {
        if (first.number < floor.number) steps.unshift(floor);
        floor = first;
      }
      add(spotted);
      prune();
    },
  };
}
