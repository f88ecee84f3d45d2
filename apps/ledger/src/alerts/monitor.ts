import { countLost, gauge, type Service, type ServiceContext, startLoop, streamState } from "@hookledger/runtime";
import { type Alert, EVENTS_STREAM, type HealthReport, LOG_STREAM } from "@hookledger/schemas";
import type { Progress } from "../progress.ts";
import type { Queryable } from "../store/database.ts";
import { readCheckpoint } from "../store/load.ts";
import { type Sample, watchBacklog } from "./backlog.ts";
import { alertsFromBooks, type BookLimits } from "./from-books.ts";

const SAMPLE_MS = 1000;

const backlog = gauge("backlog", "Records that wait for the fold, and events that wait for the relay.", ["stream"]);

export interface AlertSettings extends BookLimits {
  /** How long a backlog may grow, or a service be missing, before it is an alert. */
  lastingMs: number;
  /** The services that this configuration needs. */
  services: string[];
}

export interface Monitor extends Service {
  /** Every alert that is firing, whoever has raised it. */
  alerts(): Promise<Alert[]>;
  /** Those that need no query. */
  fromServices(): Alert[];
}

interface Watched extends ServiceContext {
  db: Queryable;
  progress: Progress;
  reports(): HealthReport[];
  /** This instance's own alerts, which must show even while NATS can't carry its report. */
  ownAlerts(): Alert[];
}

/** The one place where alerts come together, for the status, the console and the metrics. */
export function startMonitor(
  { bus, logger, db, progress, reports, ownAlerts }: Watched,
  settings: AlertSettings,
): Monitor {
  const { lastingMs } = settings;
  const watches = { [LOG_STREAM]: watchBacklog(lastingMs), [EVENTS_STREAM]: watchBacklog(lastingMs) };
  const seenAt = new Map(settings.services.map((service) => [service, Date.now()]));
  let ofStreams: Alert[] = [];

  const loop = startLoop({ doing: "watching the streams", intervalMs: SAMPLE_MS, logger }, async () => {
    const at = Date.now();
    for (const { service } of reports()) if (seenAt.has(service)) seenAt.set(service, at);
    const { position, events } = await readCheckpoint(db);
    const [log, published] = await Promise.all([streamState(bus, LOG_STREAM), streamState(bus, EVENTS_STREAM)]);
    ofStreams = [
      ...judge(LOG_STREAM, { at, head: log.last_seq, done: position }, countLost(log)),
      ...judge(EVENTS_STREAM, { at, head: events, done: published.last_seq }, countLost(published)),
    ];
  });

  function* judge(stream: keyof typeof watches, sample: Sample, lost: number): Generator<Alert> {
    const waiting = Math.max(0, sample.head - sample.done);
    backlog.set({ stream }, waiting);
    if (watches[stream](sample)) yield { name: "backlog_growing", subject: stream, detail: `${waiting} are waiting` };
    if (lost > 0) yield { name: "stream_incomplete", subject: stream, detail: `${lost} lost: run hookledger restore` };
  }

  function missing(): Alert[] {
    const running = new Set(reports().map(({ service }) => service));
    return [...seenAt]
      .filter(([service, at]) => !running.has(service) && Date.now() - at > lastingMs)
      .map(([service, at]) => ({
        name: "service_missing",
        subject: service,
        detail: `not heard from since ${new Date(at).toISOString()}`,
      }));
  }

  function fromServices(): Alert[] {
    const alerts = [...reports().flatMap((report) => report.alerts), ...ownAlerts(), ...ofStreams, ...missing()];
    // Several instances may raise the same one.
    return [...new Map(alerts.map((alert) => [`${alert.name} ${alert.subject}`, alert])).values()];
  }

  return {
    fromServices,
    alerts: async () => [
      ...fromServices(),
      ...(await alertsFromBooks(db, progress.settings().current.networks, settings)),
    ],
    stop: loop.stop,
  };
}
