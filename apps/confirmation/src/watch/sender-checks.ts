import type { WatchPlan } from "@hookledger/chains";
import { type Loop, onLogInDoubt, readMemos, type ServiceContext, startLoop, writeMemos } from "@hookledger/runtime";
import { type BlockMark, MEMOS, type SenderPass } from "@hookledger/schemas";
import { findSweeps } from "./find-sweeps.ts";
import type { Watch } from "./watch.ts";
import type { WatchedAddress } from "./watched.ts";

// A payment that is swept to an unregistered address before the next reading leaves every balance as it was. Where no
// nonce shows that, the addresses take turns to be asked when they last sent a transaction. One turn each is a pass.

/** A pass reaches this far back into the one before, whose node or index may have been behind. */
const OVERLAP_MS = 3_600_000;
/** After a crash, the turns of this long are repeated. */
const SAVE_INTERVAL_MS = 300_000;
const MAX_BACKOFF_ROUNDS = 15;

export interface SenderCheckOptions {
  rounds: NonNullable<WatchPlan["senderCheckRounds"]>;
  isBusy(): boolean;
  /** Every address that the books have now. */
  listAddresses(): Promise<WatchedAddress[]>;
}

export function startSenderChecks({ bus, logger }: ServiceContext, watch: Watch, options: SenderCheckOptions): Loop {
  const { pool } = watch;
  const { network, pollIntervalMs } = pool.chain;
  const memos = MEMOS.senderPass.of({ network: network.id });
  let pass: SenderPass | null = null;
  /** The addresses that still have a turn in this pass, the next one last. */
  let waiting: WatchedAddress[] | null = null;
  let savedAt = performance.now();
  let dueAt = 0;

  /** A node whose clock is ahead must not make the next pass skip any time. */
  const timeOf = (head: BlockMark): number => Math.min(head.time, Date.now());

  async function save(saved: SenderPass): Promise<SenderPass> {
    await writeMemos(bus, "confirmation", memos, [["pass", saved]]);
    savedAt = performance.now();
    return saved;
  }

  async function resume(head: BlockMark): Promise<SenderPass> {
    const saved = (await readMemos(bus, memos)).get("pass");
    return saved ?? save({ since: timeOf(head), startedAt: timeOf(head), after: "" });
  }

  /** The treasury is left out, since money that reaches it is no payment. */
  async function listWaiting({ after }: SenderPass): Promise<WatchedAddress[]> {
    const left = (await options.listAddresses()).filter(({ kind, address }) => kind !== "treasury" && address > after);
    return left.sort((one, other) => (one.address < other.address ? 1 : -1));
  }

  async function takeTurn(): Promise<void> {
    const head = pool.head();
    if (!head || pool.faults().length > 0 || performance.now() < dueAt) return;
    pass ??= await resume(head);
    waiting ??= await listWaiting(pass);
    const next = waiting.at(-1);
    if (next) {
      await findSweeps(bus, watch, next, pass.since, head);
      waiting.pop();
      pass = { ...pass, after: next.address };
    } else {
      pass = { since: Math.max(pass.since, pass.startedAt - OVERLAP_MS), startedAt: timeOf(head), after: "" };
      waiting = null;
    }
    if (performance.now() - savedAt > SAVE_INTERVAL_MS) await save(pass);
    const rounds = next && options.isBusy() ? options.rounds.busy : options.rounds.idle;
    dueAt = performance.now() + rounds * pollIntervalMs;
  }

  let isInDoubt = false;
  const stopDoubting = onLogInDoubt(bus, () => (isInDoubt = true));
  const pace = { intervalMs: pollIntervalMs, maxBackoffMs: MAX_BACKOFF_ROUNDS * pollIntervalMs };
  const loop = startLoop({ doing: "checking addresses for sweeps", ...pace, logger }, () => {
    // The log may have lost what the last turns found, so the pass goes back to where the log has it.
    if (isInDoubt) [pass, waiting, isInDoubt] = [null, null, false];
    return takeTurn();
  });

  return {
    ...loop,
    async stop() {
      stopDoubting();
      await loop.stop();
      // If NATS is down, the next start only repeats some turns.
      if (pass && !isInDoubt) await save(pass).catch(() => {});
    },
  };
}
