import { type DestinationStream, type Logger, pino, destination as pinoDestination } from "pino";

export type { Logger };

export function createLogger(level: string, destination: DestinationStream = standardOutput()): Logger {
  return pino({ level, base: null, formatters: { level: (label) => ({ level: label }) } }, destination);
}

/** The lines of one turn of the event loop leave in one write. */
function standardOutput(): DestinationStream {
  const output = pinoDestination({ sync: true });
  let lines = "";
  function flush(): void {
    if (lines) output.write(lines);
    lines = "";
  }
  process.on("exit", flush);
  return {
    write(line) {
      if (!lines) setImmediate(flush);
      lines += line;
    },
  };
}

/**
 * What is safe to log of an error: the message of its root cause. A database error's wrapper holds the query and
 * all its parameters.
 */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause instanceof Error) return describeError(error.cause);
  return error.message || ("code" in error ? String(error.code) : error.name);
}
