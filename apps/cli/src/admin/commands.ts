import {
  booksUntil,
  configuredKeys,
  exportLog,
  importLog,
  type LostTime,
  type ReplayResult,
  replay,
  restore,
  retranslate,
  unseal,
  verify,
} from "@hookledger/ledger/admin";
import { deliveryRecord } from "@hookledger/providers";
import { addEventSubjects, createOutside, describeError, ensureStreams, OperatorError } from "@hookledger/runtime";
import { type CallOutside, moment } from "@hookledger/schemas";
import type { Config } from "../config/load-config.ts";
import { counted, formatTable, printable } from "../output/table.ts";
import { dataFolderOf } from "../own-servers/access.ts";
import { backUp, backupPlanOf } from "../own-servers/backups.ts";
import { type ConfigOption, withDatabase, withStores } from "./with-admin.ts";

export async function replayCommand(options: ConfigOption & { check?: boolean; until?: string }): Promise<void> {
  if (options.until !== undefined) return showPastBooks(options, options.until);
  const { checkpoint, differences, outcome, leftBehind } = await withStores(options, (admin) =>
    replay(admin, { check: options.check ?? false }),
  );

  console.log(`Replayed ${describeBooks(checkpoint)}`);
  if (differences.length === 0) console.log("No differences.");
  for (const { table, rows, examples } of differences) {
    console.log(`${table}: ${counted(rows, "row differs", "rows differ")}`);
    for (const example of examples) console.log(`  ${printable(example)}`);
  }
  if (outcome === "swapped") console.log("The rebuilt tables are now the live ones.");
  if (outcome === "refused") console.log("Nothing was swapped, since the journal or a published event would change.");
  for (const schema of leftBehind)
    console.log(`The old tables are kept in the schema ${schema}, since a view or table of yours needs it.`);
  if (outcome !== "swapped" && differences.length > 0) process.exitCode = 1;
}

async function showPastBooks(options: ConfigOption, text: string): Promise<void> {
  const time = moment.safeParse(text).data;
  if (time === undefined && !/^\d{1,15}$/.test(text)) {
    throw new OperatorError("--until must be a record's position, or a date or time such as 2027-01-31T12:00:00Z");
  }
  const past = await withStores(options, (admin) =>
    booksUntil(admin, time === undefined ? { position: Number(text) } : { time }),
  );
  const statuses = (counts: typeof past.invoices): string =>
    counts.map(({ status, count }) => `${count} ${status}`).join(", ") || "none";

  console.log(
    `After ${describeBooks(past.checkpoint)}\nInvoices: ${statuses(past.invoices)}\nPayments: ${statuses(past.payments)}\n`,
  );
  console.log(
    formatTable(
      ["account", "balance", "asset", "network"],
      past.balances.map((row) => [row.account, row.balance, row.asset, row.chain ?? row.network]),
    ),
  );
  if (past.moreBalances > 0) console.log(`and ${past.moreBalances} more`);
  console.log(`\nThe tables stay in the Postgres schema ${past.schema} until the next replay.`);
}

export async function restoreCommand(
  options: ConfigOption & { acceptLoss?: boolean; discardEvents?: boolean },
): Promise<void> {
  const { log, events } = await withStores(options, (admin) => restore(admin, options));
  if (log.lost > 0)
    console.log(`Lost for good: ${counted(log.lost, "record")}. Compare the books with each provider's records.`);
  console.log(
    `LOG has all ${counted(log.head, "record")}: restored ${log.written}, and kept ${log.newcomers} that arrived since a loss.`,
  );
  const remade = events.remade ? " The stream was recreated, so its consumers must be recreated too." : "";
  console.log(`EVENTS has all ${counted(events.head, "event")}.${remade}`);
}

export async function verifyCommand(options: ConfigOption): Promise<void> {
  const { checkpoint, faults } = await withDatabase(options, verify);
  for (const fault of faults) console.log(`Fault: ${printable(fault)}`);
  if (faults.length === 0) console.log(`The journal and every balance are sound after ${describeBooks(checkpoint)}`);
  else process.exitCode = 1;
}

export async function retranslateCommand(options: ConfigOption & { dismiss?: number[] }): Promise<void> {
  const because = (problem: string | null): string => (problem === null ? "" : ` (${printable(problem)})`);
  const totals = { translated: 0, dismissed: 0, unreadable: 0, applied: 0, faulted: 0 };
  await withStores(options, (admin, { sources }) =>
    retranslate(admin, {
      dismiss: options.dismiss ?? [],
      translate(name, body) {
        const source = sources.find((each) => each.name === name);
        return source ? deliveryRecord(source, body, "retranslation", Date.now()) : null;
      },
      onResult({ position, source, result, problem }) {
        totals[result]++;
        console.log(`record ${position} of ${source ?? "no source"}: ${result}${because(problem)}`);
      },
      onRetry({ position, step, result, problem }) {
        totals[result]++;
        console.log(`record ${position}, ${printable(step)}: ${result}${because(problem)}`);
      },
    }),
  );
  if (Object.values(totals).every((count) => count === 0))
    return console.log("No unreadable or faulted record is left to retry.");
  console.log(`${totals.translated} translated, ${totals.dismissed} dismissed, ${totals.unreadable} still unreadable.`);
  if (totals.applied + totals.faulted > 0)
    console.log(`Of what a bug had skipped: ${totals.applied} applied, ${totals.faulted} still faulted.`);
  if (totals.unreadable + totals.faulted > 0) process.exitCode = 1;
}

export async function unsealCommand(options: ConfigOption): Promise<void> {
  const position = await withStores(options, unseal);
  console.log(`Rebuilds no longer check the seals up to record ${position}. Compare the new books with the old ones.`);
}

export async function upgradeCommand(options: ConfigOption): Promise<void> {
  await withStores(options, ({ bus }) => ensureStreams(bus).then(() => addEventSubjects(bus)));
  console.log("The streams are ready for this version.");
}

export async function exportCommand(file: string, options: ConfigOption): Promise<void> {
  const { records, journal_hash } = await withStores(options, (admin) => exportLog(admin, file));
  console.log(`Wrote ${counted(records, "record")} to ${file}; journal hash ${journal_hash}`);
}

export async function importCommand(
  file: string,
  options: ConfigOption & { skip: number; nothingLost?: boolean; discardEvents?: boolean },
): Promise<void> {
  const outside = createOutside();
  const { checkpoint, setAside, backup } = await withStores(
    { ...options, secrets: options.nothingLost ? [] : ["nodes", "wallets"] },
    async (admin, config) => {
      const imported = await importLog(admin, file, {
        ...options,
        booksId: config.books.id,
        lostTime: options.nothingLost ? null : await lostTimeOf(config, options.skip, outside.call),
      });
      const dir = dataFolderOf(config);
      // A failed backup is only a warning, because the import itself has succeeded.
      const warn = (error: unknown): void => admin.logger.warn(`no backup was made: ${describeError(error)}`);
      return { ...imported, backup: dir && (await backUp(admin, backupPlanOf(config, dir)).catch(warn)) };
    },
  ).finally(outside.close);
  console.log(`Imported ${describeBooks(checkpoint)}`);
  if (backup) console.log(`Backed up the imported books to ${backup}`);
  if (setAside === 0) return;
  console.log(
    `Retired ${counted(setAside, "address", "addresses")} that may have been handed out since the backup. Money that reaches one is found, and held for review.\nA pool without an xpub now needs addresses that were never used. With one, raise your wallet's gap limit by ${setAside}.`,
  );
  if (!backup)
    console.log("Export a new backup now, since a second import of this one would hand out the next addresses again.");
}

function describeBooks({ position, entries, events, journalHash }: ReplayResult["checkpoint"]): string {
  return `${counted(position, "record")}: ${counted(entries, "entry", "entries")}, ${counted(events, "event")}, journal hash ${journalHash}`;
}

/** What an import needs of the configuration and the nodes, to find the addresses that may have been handed out. */
async function lostTimeOf({ chains, settings }: Config, skip: number, call: CallOutside): Promise<LostTime> {
  const { createNodePool, isUsed } = await import("@hookledger/chains");
  const pools = chains.filter(({ rpc }) => rpc.length > 0).map((chain) => createNodePool(chain, call));
  return {
    settings,
    skip,
    keys: configuredKeys(chains),
    async isUsed({ id, chain }, address, since) {
      const pool = pools.find((each) => each.chain.network.id === id);
      return (
        pool !== undefined &&
        isUsed(pool, address, since).catch((error) => {
          throw new OperatorError(
            `no node of ${chain} says which addresses were paid (${describeError(error)}): mend chains.${chain}.rpc, and run this again`,
          );
        })
      );
    },
  };
}
