import type { Header, Member, NodePool } from "@hookledger/chains";
import type { ScanMark } from "@hookledger/schemas";
import { OutsideError } from "@hookledger/schemas";

export interface Chosen {
  member: Member;
  head: Header;
}

/** The first node with a fresh head, or else the one that is furthest on. One that has failed is asked last. */
export async function chooseNode({ members, chain }: NodePool, cursor: ScanMark | null): Promise<Chosen> {
  let best: Chosen | null = null;
  let failure = new OutsideError("every node is behind the blocks that were scanned");
  for (const member of members.toSorted(
    (one, other) => (one.outage()?.restUntil ?? 0) - (other.outage()?.restUntil ?? 0),
  )) {
    try {
      const head = await member.use((node) => node.head());
      // A shorter chain with a newer head is not behind: it was reorganised, or reset.
      if (cursor && head.number < cursor.number && head.time <= cursor.time) continue;
      if (Date.now() - head.time < chain.network.slackMs) return { member, head };
      if (!best || head.number > best.head.number) best = { member, head };
    } catch (error) {
      if (!(error instanceof OutsideError)) throw error;
      failure = error;
    }
  }
  if (!best) throw failure;
  return best;
}

export async function requireHeader(member: Member, height: number): Promise<Header> {
  const header = await member.use((node) => node.header(height));
  if (!header) throw new OutsideError("a node lacks a block that is below its head");
  return header;
}
