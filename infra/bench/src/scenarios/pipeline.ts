import { median, printTable, whole } from "../rig/figures.ts";
import { checkBooks, type Run, run } from "../rig/run.ts";
import type { Servers } from "../rig/servers.ts";
import { type System, startBaseline, startHookledger } from "../rig/systems.ts";

const PACED_SECONDS = 5;

const SYSTEMS: Record<string, (servers: Servers) => Promise<System>> = {
  Hookledger: (servers) => startHookledger(servers),
  "One Postgres transaction": (servers) => startBaseline(servers, "transaction"),
  "BullMQ on Redis": (servers) => startBaseline(servers, "bullmq"),
  "graphile-worker": (servers) => startBaseline(servers, "graphile"),
};

/** Signed webhook to `payment.confirmed`: each system's top rate, and then its latency at half the best baseline's. */
export async function pipeline(
  servers: Servers,
  { rounds, orders }: { rounds: number; orders: number },
): Promise<void> {
  const warmUp = Math.ceil(orders / 5);

  async function inAlternation(load: { count: number; rate?: number }): Promise<Run[][]> {
    const results = Object.keys(SYSTEMS).map((): Run[] => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, [name, start]] of Object.entries(SYSTEMS).entries()) {
        const system = await start(servers);
        await run(servers, system, { first: 0, count: warmUp });
        const result = await run(servers, system, { first: warmUp, ...load });
        await checkBooks(system, warmUp + load.count);
        await system.stop();
        const { messages } = (await servers.admin.streams.info("EVENTS")).state;
        if (messages !== 2 * (warmUp + load.count)) throw new Error(`${name} has published ${messages} events`);
        results[index]?.push(result);
        console.error(
          `${name}: ${whole(result.rate)} a second, p99 ${result.answerP99Ms.toFixed(1)} and ${result.eventP99Ms.toFixed(1)} ms`,
        );
      }
    }
    return results;
  }

  const top = (await inAlternation({ count: orders })).map((runs) => runs.map(({ rate }) => rate));
  const best = Math.max(...top.slice(1).map(median));
  const rate = Math.round(best / 2);
  const paced = await inAlternation({ count: rate * PACED_SECONDS, rate });
  const p99 = (runs: Run[] = [], field: keyof Run): string =>
    `${median(runs.map((each) => each[field])).toFixed(1)} ms`;

  printTable(
    `NATS ${servers.natsVersion}: medians of ${rounds} runs of ${whole(orders)} payments; latency at ${whole(rate)} a second`,
    [
      ["System", "Payments a second", "Range", "Against the best baseline", "p99 to the 2xx", "p99 to the event"],
      ...Object.keys(SYSTEMS).map((name, index) => {
        const rates = top[index] ?? [];
        const range = `${whole(Math.min(...rates))} to ${whole(Math.max(...rates))}`;
        return [
          name,
          whole(median(rates)),
          range,
          `${(median(rates) / best).toFixed(2)}x`,
          p99(paced[index], "answerP99Ms"),
          p99(paced[index], "eventP99Ms"),
        ];
      }),
    ],
  );
}
