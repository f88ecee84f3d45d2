#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { ApiError } from "@hookledger/client/api";
import { EXIT, EXIT_OF_KIND } from "./command-line.ts";
import { program } from "./program.ts";

const EXIT_WAIT_MS = 5000;

/** The build puts the package's version here. */
declare const VERSION: string;

// On a machine with memory to spare, V8 would let the heap grow to four times what is live.
setFlagsFromString("--heap-growing-percent=100");
// Helper threads shorten a collection only where cores are idle. On a small machine they take more CPU in all.
setFlagsFromString("--no-parallel-scavenge");

// A reader that has seen enough, such as head, closes the pipe.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : EXIT.fault));

try {
  await program.version(VERSION).parseAsync();
} catch (error) {
  const message =
    error instanceof ApiError ? error.message : (await import("@hookledger/runtime")).describeError(error);
  const isStopped = error instanceof ApiError && error.kind === "unreachable";
  console.error(`hookledger: ${message}${isStopped ? ": check that hookledger start, or dev, is running" : ""}`);
  process.exitCode = error instanceof ApiError ? (EXIT_OF_KIND[error.kind] ?? EXIT.fault) : EXIT.fault;
  // A frozen server never closes its side of a connection, which could keep the process alive.
  setTimeout(() => process.exit(), EXIT_WAIT_MS).unref();
}
