import { type Service, type ServiceContext, startLoop } from "@hookledger/runtime";
import { DivergedError } from "../fold/check-log.ts";
import type { Queryable } from "../store/database.ts";
import { findPublished, MAX_EVENTS_IN_FLIGHT, publishNext } from "./publish.ts";

const POLL_MS = 1000;

export interface Relay extends Service {
  wake(): void;
  stoppedBecause(): string | null;
}

/** Keeps `EVENTS` up with the event rows. After any failure it finds its place in the stream again. */
export function startRelay({ bus, logger }: ServiceContext, db: Queryable): Relay {
  let published: number | null = null;
  let diverged: string | null = null;

  const loop = startLoop({ doing: "relaying events", intervalMs: POLL_MS, logger }, async () => {
    try {
      published ??= await findPublished(bus, db);
      diverged = null;
      if (published === null) return;
      const count = await publishNext(bus, db, published);
      published += count;
      if (count === MAX_EVENTS_IN_FLIGHT) loop.wake();
    } catch (error) {
      published = null;
      if (error instanceof DivergedError) diverged = error.message;
      throw error;
    }
  });

  return { wake: loop.wake, stop: loop.stop, stoppedBecause: () => diverged };
}
