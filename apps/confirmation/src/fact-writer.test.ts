import { connectBus, createLogger, ensureStreams, streamHead } from "@hookledger/runtime";
import { testNats } from "@hookledger/sandbox/testing";
import { decodeRecord, LOG_STREAM } from "@hookledger/schemas";
import { expect, onTestFinished, test } from "vitest";
import { startFactWriter } from "./fact-writer.ts";

test("a burst of facts reaches the log in order, in records that stay small", async () => {
  const nats = await testNats();
  const logger = createLogger("silent");
  const bus = await connectBus({ url: nats.url, logger });
  onTestFinished(() => bus.close().then(nats.stop));
  await ensureStreams(bus);
  const facts = Array.from({ length: 2000 }, (_, index) => ({
    type: "transaction.announced",
    network: "eip155:1",
    txid: `0x${index.toString(16).padStart(64, "0")}`,
    claim: null,
  }));
  const writer = startFactWriter({ bus, logger });
  for (const fact of facts) writer.write(fact);
  await writer.stop();

  const messages = await Promise.all(
    Array.from({ length: await streamHead(bus, LOG_STREAM) }, (_, index) =>
      bus.admin.streams.getMessage(LOG_STREAM, { seq: index + 1 }),
    ),
  );
  expect(messages.flatMap(({ data }) => decodeRecord(data).facts)).toEqual(facts);
  expect(Math.max(...messages.map(({ data }) => data.length))).toBeLessThan(40_000);
});
