import { type Service, type ServiceContext, startLoop } from "@hookledger/runtime";
import type { Standstill } from "../fold/standstill.ts";
import type { Queryable } from "../store/database.ts";
import { findPublished, MAX_EVENTS_IN_FLIGHT, publishNext } from "./publish.ts";

const POLL_MS = 1000;

export interface Relay extends Service {
  wake(): void;
}

/** Keeps `EVENTS` up with the event rows. After any failure it finds its place in the stream again. */
export function startRelay({ bus, logger }: ServiceContext, db: Queryable, standstill: Standstill): Relay {
  let published: number | null = null;

  const loop = startLoop({ doing: "relaying events", intervalMs: POLL_MS, logger }, async () => {
    try {
      if (!bus.isConnected()) throw new Error("NATS is not connected");
      published ??= await findPublished(bus, db);
      if (published === null) return standstill.worked();
      const count = await publishNext(bus, db, published);
      published += count;
      standstill.worked();
      if (count === MAX_EVENTS_IN_FLIGHT) loop.wake();
    } catch (error) {
      published = null;
      standstill.failed(error);
      throw error;
    }
  });

  return { wake: loop.wake, stop: loop.stop };
}
