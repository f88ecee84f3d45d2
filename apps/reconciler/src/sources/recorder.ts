import { deliveryRecord, type Search, type Source } from "@hookledger/providers";
import { appendRecord, type ServiceContext } from "@hookledger/runtime";

const MAX_REMEMBERED_KEYS = 200_000;

export function recorder({ bus, logger }: ServiceContext, source: Source): Search["record"] {
  const keys = new Set<string | null>();
  return async (body) => {
    const record = deliveryRecord(source, body, "reconciler", Date.now());
    if (keys.has(record.key)) return;
    const { position, duplicate } = await appendRecord(bus, record);
    if (!duplicate) logger.info({ delivery: record.id, position, problem: record.problem ?? undefined }, "found");
    keys.add(record.key);
    if (keys.size > MAX_REMEMBERED_KEYS) keys.delete(keys.values().next().value ?? null);
  };
}
