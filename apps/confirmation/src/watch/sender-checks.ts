import type { WatchPlan } from "@hookledger/chains";
import {
  type LoadedMemos,
  type Loop,
  loadMemos,
  onLogInDoubt,
  type ServiceContext,
  startLoop,
} from "@hookledger/runtime";
import { type BlockMark, MEMOS, OutsideError, SENDER_PASS_KEY, type SenderPass } from "@hookledger/schemas";
import { findSweeps } from "./find-sweeps.ts";
import type { Watch } from "./watch.ts";
import type { WatchedAddress } from "./watched.ts";

// A payment that is swept to an unregistered address before the next reading leaves every balance as it was. Where no
// nonce shows that, the addresses take turns to be asked when they last sent a transaction. One turn each is a pass.

/** A pass looks back to this long before the previous one began, since a node may have been behind then. */
const OVERLAP_MS = 3_600_000;
/** After a crash, the turns of this long are repeated. */
const SAVE_INTERVAL_MS = 300_000;
const MAX_BACKOFF_ROUNDS = 15;
/** An index is often a little behind, so fewer failures of one address's search raise no alert. */
const FAILURES_TO_ALERT = 3;

export interface SenderCheckOptions {
  rounds: NonNullable<WatchPlan["senderCheckRounds"]>;
  isBusy(): boolean;
  /** Every address that the books have now. */
  listAddresses(): Promise<WatchedAddress[]>;
}

interface PassState {
  pass: SenderPass;
  /** By address: the start of a search that failed, where its next one must start. */
  owed: LoadedMemos<string, number>;
  /** The addresses that still have a turn in this pass, the next one last. */
  waiting: WatchedAddress[];
}

export function startSenderChecks({ bus, logger }: ServiceContext, watch: Watch, options: SenderCheckOptions): Loop {
  const { pool, nodes, mirror } = watch;
  const { network, pollIntervalMs } = pool.chain;
  const passMemo = MEMOS.senderPass.of({ network: network.id });
  /** By address: how its search has failed since it last worked. */
  const failures = new Map<string, { since: number; error: string; count: number }>();
  let state: PassState | null = null;
  let isInDoubt = false;
  let savedAt = performance.now();
  let dueAt = 0;
  let retry = { dueAt: 0, count: 0 };

  /** The treasury is left out, since money that reaches it is no payment. */
  async function listWaiting(after: string): Promise<WatchedAddress[]> {
    const left = (await options.listAddresses()).filter(({ kind, address }) => kind !== "treasury" && address > after);
    return left.sort((one, other) => (one.address < other.address ? 1 : -1));
  }

  /** The pass and the owed searches are saved together, so a saved pass has never skipped a failed search. */
  async function save({ pass, owed }: PassState): Promise<void> {
    if (isInDoubt) return;
    owed.beside(passMemo).set(SENDER_PASS_KEY, pass);
    await owed.save();
    savedAt = performance.now();
  }

  async function load(now: number): Promise<PassState> {
    const owed = await loadMemos(bus, "confirmation", MEMOS.owedSweepSearches.of({ network: network.id }));
    const saved = owed.beside(passMemo).get(SENDER_PASS_KEY);
    const pass = saved ?? { since: now - OVERLAP_MS, startedAt: now, after: "" };
    const loaded = { pass, owed, waiting: await listWaiting(pass.after) };
    if (!saved) await save(loaded);
    return loaded;
  }

  /** A search that fails is noted as owed and not thrown, so that it holds up no other address. */
  async function check({ pass, owed }: PassState, owner: WatchedAddress, head: BlockMark): Promise<void> {
    const { address } = owner;
    const since = owed.get(address) ?? pass.since;
    const sentAfter = await nodes.read(async (reader) => (await reader.lastSentAfter?.(address)) ?? null);
    if (sentAfter === null || sentAfter < since) return;
    try {
      await findSweeps(bus, watch, { owner, since, sentAfter }, head);
      owed.delete(address);
      failures.delete(address);
    } catch (error) {
      if (!(error instanceof OutsideError)) throw error;
      owed.set(address, since);
      const before = failures.get(address) ?? { since: Date.now(), count: 0 };
      failures.set(address, { ...before, error: error.message, count: before.count + 1 });
    }
  }

  /** A pass can take days, so the owed searches get extra turns, at an idle shop's pace. */
  async function retryOwed(current: PassState, head: BlockMark): Promise<void> {
    const owed = current.owed.entries().flatMap(([address]) => mirror.addresses.get(address) ?? []);
    const owner = owed[retry.count % owed.length];
    if (!owner || performance.now() < retry.dueAt) return;
    retry = { dueAt: performance.now() + options.rounds.idle * pollIntervalMs, count: retry.count + 1 };
    await check(current, owner, head);
  }

  /** Resolves with false where the last pass has ended, and the next begins after a pause. */
  async function takeTurn(head: BlockMark): Promise<boolean> {
    // A node whose clock is ahead must not make the next pass skip any time.
    const now = Math.min(head.time, Date.now());
    state ??= await load(now);
    await retryOwed(state, head);
    const { pass, waiting } = state;
    const next = waiting.at(-1);
    if (next) {
      await check(state, next, head);
      waiting.pop();
      state.pass = { ...pass, after: next.address };
    } else {
      state.waiting = await listWaiting("");
      state.pass = { since: Math.max(pass.since, pass.startedAt - OVERLAP_MS), startedAt: now, after: "" };
    }
    if (performance.now() - savedAt > SAVE_INTERVAL_MS) await save(state);
    return next !== undefined;
  }

  const stopDoubting = onLogInDoubt(bus, () => (isInDoubt = true));
  const pace = { intervalMs: pollIntervalMs, maxBackoffMs: MAX_BACKOFF_ROUNDS * pollIntervalMs };
  const loop = startLoop({ doing: "checking addresses for sweeps", ...pace, logger }, async () => {
    // The log may have lost what the last turns found, so the pass goes back to where the log has it.
    if (isInDoubt) [state, isInDoubt] = [null, false];
    const head = pool.head();
    if (!head || mirror.addresses.size === 0 || pool.faults().length > 0 || performance.now() < dueAt) return;
    const isInPass = await takeTurn(head);
    dueAt = performance.now() + pollIntervalMs * options.rounds[isInPass && options.isBusy() ? "busy" : "idle"];
  });

  return {
    wake: loop.wake,
    failure: () => loop.failure() ?? [...failures.values()].find(({ count }) => count >= FAILURES_TO_ALERT) ?? null,
    async stop() {
      stopDoubting();
      await loop.stop();
      // If NATS is down, the next start only repeats some turns.
      if (state) await save(state).catch(() => {});
    },
  };
}
