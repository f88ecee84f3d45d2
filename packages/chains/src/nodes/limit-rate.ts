import { BlockList, isIP } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";
import type { CallOutside } from "@hookledger/schemas";
import type { Endpoint } from "../chain.ts";
import type { FamilyDescription } from "../families/family.ts";

const SECOND_MS = 1000;

const PRIVATE_RANGES = new BlockList();
for (const range of ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7"]) {
  const [address = "", bits] = range.split("/");
  PRIVATE_RANGES.addSubnet(address, Number(bits), address.includes(":") ? "ipv6" : "ipv4");
}
/** A host name without a dot is that of a container or of a machine on the local network. */
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|internal)$/;

/** When each of a node's latest calls ended. The node counts all calls together, so a thread's pools share this. */
const endsByNode = new Map<string, Promise<number>[]>();
/**
 * A worker thread doesn't know when the main thread's start-up checks ended, so it waits a second before its first
 * call.
 */
const UNKNOWN_CALLS_END = isMainThread ? -SECOND_MS : performance.now();

/**
 * Keeps calls to a public node within its family's `callsPerSecond`, in order. With a limit of n, a call starts one
 * second after the nth call before it has ended. Counting from the end means that network delays can't bunch more than
 * n into a second. `check` runs just before a call is sent, and may throw to drop it.
 */
export function limitRate(
  family: FamilyDescription,
  endpoint: Endpoint,
  call: CallOutside,
  check: () => void,
): CallOutside {
  const { callsPerSecond } = family;
  if (callsPerSecond === undefined || isOwnNode(family, endpoint)) {
    return async (request) => {
      check();
      return call(request);
    };
  }
  const node = JSON.stringify(endpoint);
  const ends = endsByNode.get(node) ?? Array.from({ length: callsPerSecond }, async () => UNKNOWN_CALLS_END);
  endsByNode.set(node, ends);

  return async (request) => {
    check();
    const previous = ends.shift() ?? Promise.resolve(0);
    let endedAt: number | undefined;
    const reply = previous.then(async (previousEnd) => {
      // A timer may fire a little early.
      while (performance.now() < previousEnd + SECOND_MS) await sleep(previousEnd + SECOND_MS - performance.now());
      check();
      return call(request).finally(() => (endedAt = performance.now()));
    });
    // A dropped call used none of the rate, so it passes on the end time of its predecessor.
    ends.push(Promise.allSettled([reply]).then(() => endedAt ?? previous));
    return reply;
  };
}

/** A private address that takes an API key is a proxy to a shared node. */
function isOwnNode({ apiKeyHeader }: FamilyDescription, { url, headers }: Endpoint): boolean {
  if (Object.keys(headers).some((name) => name.toLowerCase() === apiKeyHeader?.toLowerCase())) return false;
  const host = new URL(url).hostname.replace(/^\[|\]$/g, "");
  return isIP(host) ? PRIVATE_RANGES.check(host, isIP(host) === 6 ? "ipv6" : "ipv4") : PRIVATE_NAME.test(host);
}
