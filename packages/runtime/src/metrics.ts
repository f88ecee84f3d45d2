import { AggregatorRegistry, Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

// A process has one set of metrics, whichever services it runs. Every label's values are bounded by the configuration.

const PREFIX = "hookledger_";
const SECONDS_BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10];

const registry = new Registry();
const threads = new Set<() => Promise<MetricsSnapshot>>();
let watchingProcess = false;

export function counter<Label extends string>(name: string, help: string, labelNames: Label[] = []): Counter<Label> {
  return new Counter({ name: PREFIX + name, help, labelNames, registers: [registry] });
}

export function gauge<Label extends string>(name: string, help: string, labelNames: Label[] = []): Gauge<Label> {
  return new Gauge({ name: PREFIX + name, help, labelNames, registers: [registry] });
}

/** A gauge of 1 or 0 that is read at each scrape. */
export function flagGauge(name: string, help: string, isSet: () => boolean): void {
  new Gauge({
    name: PREFIX + name,
    help,
    registers: [registry],
    collect() {
      this.set(Number(isSet()));
    },
  });
}

export function secondsHistogram<Label extends string>(
  name: string,
  help: string,
  labelNames: Label[] = [],
): Histogram<Label> {
  return new Histogram({
    name: `${PREFIX}${name}_seconds`,
    help,
    labelNames,
    buckets: SECONDS_BUCKETS,
    registers: [registry],
  });
}

export type MetricsSnapshot = object[];

export function snapshotMetrics(): Promise<MetricsSnapshot> {
  return registry.getMetricsAsJSON();
}

/** Adds another thread's metrics to this one's. Returns the function that takes them away again. */
export function includeMetrics(snapshot: () => Promise<MetricsSnapshot>): () => void {
  threads.add(snapshot);
  return () => threads.delete(snapshot);
}

export async function renderMetrics(): Promise<{ type: string; text: string }> {
  // Watching the event loop costs a little, so it begins when somebody first asks.
  if (!watchingProcess) collectDefaultMetrics({ register: registry, prefix: PREFIX });
  watchingProcess = true;
  const all = AggregatorRegistry.aggregate(
    await Promise.all([snapshotMetrics, ...threads].map((snapshot) => snapshot())),
  );
  return { type: registry.contentType, text: await all.metrics() };
}
