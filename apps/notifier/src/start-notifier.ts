import {
  createOutside,
  type Loop,
  reportHealth,
  type Service,
  type ServiceContext,
  startLoop,
} from "@hookledger/runtime";
import type { Alert } from "@hookledger/schemas";
import type { Sender } from "./attempt.ts";
import { deliver } from "./deliver.ts";
import type { Endpoint } from "./endpoint.ts";
import { failureListOf } from "./failure-list.ts";
import { placeOf } from "./place.ts";
import { resender } from "./resend.ts";

const RESEND_POLL_MS = 1000;
const SAVE_PLACE_MS = 60_000;
const ALERT_AFTER_MS = 60_000;

/** Each endpoint has its own consumer and loops, so one that is dead delays no other. */
export async function startNotifier(
  context: ServiceContext,
  { endpoints }: { endpoints: Endpoint[] },
): Promise<Service> {
  const outside = createOutside();
  const running = await Promise.all(
    endpoints.map((endpoint) =>
      startEndpoint({
        bus: context.bus,
        logger: context.logger.child({ endpoint: endpoint.name }),
        endpoint,
        call: outside.call,
        failures: failureListOf(context.bus, endpoint.name),
      }),
    ),
  );
  const health = reportHealth(context, "notifier", () => ({ alerts: running.flatMap(({ alerts }) => alerts()) }));

  return {
    async stop() {
      await Promise.all([health, ...running.flatMap(({ loops }) => loops)].map((part) => part.stop()));
      await outside.close();
    },
  };
}

async function startEndpoint(sender: Sender): Promise<{ loops: Loop[]; alerts(): Alert[] }> {
  const { bus, logger, endpoint } = sender;
  const place = placeOf(bus, endpoint.name);
  // "From now" is fixed before the start is reported. The loop tells of any failure.
  await place.open().catch(() => {});
  const sending = startLoop({ doing: "sending webhooks", intervalMs: 0, logger }, (stopping) =>
    deliver(sender, place, stopping),
  );

  return {
    loops: [
      sending,
      // Once is enough. Sending does not wait for it, so that a ledger that is away holds up no event.
      startLoop({ doing: "recalling failed webhooks", intervalMs: Infinity, logger }, sender.failures.recall),
      startLoop({ doing: "resending webhooks", intervalMs: RESEND_POLL_MS, logger }, resender(sender)),
      startLoop({ doing: "saving the endpoint's place", intervalMs: SAVE_PLACE_MS, logger }, place.save),
    ],
    alerts() {
      const failure = sending.failure();
      if (!failure || Date.now() - failure.since < ALERT_AFTER_MS) return [];
      return [{ name: "endpoint_failing", subject: endpoint.name, detail: failure.error }];
    },
  };
}
