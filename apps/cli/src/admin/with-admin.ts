import type { Admin } from "@hookledger/ledger/admin";
import { createLogger, deniedSubject, describeError, OperatorError } from "@hookledger/runtime";
import { type Config, loadConfig } from "../config/load-config.ts";
import type { SecretKind } from "../config/secrets.ts";
import { createProgress } from "../output/progress.ts";
import { connectNats, withPostgres } from "../stores.ts";

export interface ConfigOption {
  config: string;
  /** The secrets that the command needs, which for most is none. */
  secrets?: SecretKind[];
}

/** For a command that needs only Postgres. */
export async function withDatabase<Result>(
  options: ConfigOption,
  action: (admin: Omit<Admin, "bus">, config: Config) => Promise<Result>,
): Promise<Result> {
  const config = await loadConfig(options.config, options.secrets ?? []);
  const progress = createProgress();
  const logger = createLogger("warn", process.stderr);
  try {
    return await withPostgres({ env: process.env, config }, (database) =>
      action({ database, logger, onProgress: progress.show }, config),
    );
  } finally {
    progress.clear();
  }
}

export function withStores<Result>(
  options: ConfigOption,
  action: (admin: Admin, config: Config) => Promise<Result>,
): Promise<Result> {
  return withDatabase(options, async (admin, config) => {
    const bus = await connectNats({ env: process.env, config }, admin.logger);
    try {
      return await action({ ...admin, bus }, config);
    } catch (error) {
      if (deniedSubject(error) === undefined) throw error;
      throw new OperatorError(`${describeError(error)}: this command needs the user operator in NATS_URL`);
    } finally {
      await bus.close();
    }
  });
}
