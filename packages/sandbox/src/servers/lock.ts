import { once } from "node:events";
import { unlink } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { shortDigest } from "@hookledger/crypto";

/**
 * Keeps other users out of a folder, and resolves with the function that lets them in again. The lock is a listening
 * socket, so it dies with its owner. It lies in /tmp because a socket's path may have only about 100 bytes.
 */
export async function lockFolder(realDir: string, forWhat: string): Promise<() => Promise<void>> {
  const path = `/tmp/hookledger-${shortDigest(realDir)}.lock`;
  const inUse = new Error(`${realDir} is in use by another ${forWhat}. Stop that one or choose another folder.`);
  const holder = createServer((socket) => socket.destroy()).unref();
  const take = (): Promise<boolean> =>
    once(holder.listen(path), "listening").then(
      () => true,
      (error: NodeJS.ErrnoException) => (error.code === "EADDRINUSE" ? false : Promise.reject(error)),
    );

  if (!(await take())) {
    if (await isHeld(path)) throw inUse;
    // Another process may have removed it first. Taking the lock decides.
    await unlink(path).catch(() => {});
    if (!(await take())) throw inUse;
  }
  return () => new Promise((resolve) => holder.close(() => resolve()));
}

function isHeld(path: string): Promise<boolean> {
  const socket = connect(path);
  return once(socket, "connect")
    .then(
      () => true,
      (error: NodeJS.ErrnoException) => error.code !== "ECONNREFUSED" && error.code !== "ENOENT",
    )
    .finally(() => socket.destroy());
}
