import { connectBus, createLogger, ensureStreams } from "@hookledger/runtime";
import { testNats } from "@hookledger/sandbox/testing";
import { expect, onTestFinished, test } from "vitest";
import { readLog } from "./log-reader.ts";

test("records of very different sizes are all read, in order", async () => {
  const nats = await testNats();
  const bus = await connectBus({ url: nats.url, logger: createLogger("silent") });
  onTestFinished(() => bus.close().then(nats.stop));
  await ensureStreams(bus);
  const sizes = Array.from({ length: 1500 }, (_, index) => (index % 10 === 0 ? (index * 7919) % 1_000_000 : 500));
  for (const size of sizes) await bus.jetstream.publish("log.service", new Uint8Array(size));

  const read = [];
  for await (const batch of readLog(bus, 0, sizes.length)) read.push(...batch.map(({ payload }) => payload.length));
  expect(read).toEqual(sizes);
});
