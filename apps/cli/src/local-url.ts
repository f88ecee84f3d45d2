import { isIPv6 } from "node:net";
import type { Listener } from "@hookledger/runtime";

export const LOOPBACK = "127.0.0.1";

/** Where a program on the same machine reaches a listener. */
export function localUrl({ host, port }: Listener): string {
  if (host === "0.0.0.0" || host === "::") return `http://${LOOPBACK}:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
