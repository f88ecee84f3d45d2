import type { Heads } from "@hookledger/domain";
import type { ServiceContext } from "@hookledger/runtime";
import type { HealthReport, PayInSandbox } from "@hookledger/schemas";
import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Monitor } from "../alerts/monitor.ts";
import type { Progress } from "../progress.ts";
import type { Queryable } from "../store/database.ts";
import type { CreateAtProvider } from "./host-invoice.ts";

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface ApiContext extends ServiceContext {
  db: Queryable;
  progress: Progress;
  reports(): HealthReport[];
  monitor: Monitor;
  /** The names of the endpoints in the configuration. */
  endpoints: string[];
  createAtProvider: CreateAtProvider;
  payInSandbox: PayInSandbox | undefined;
}

export function headsOf({ reports }: ApiContext): Heads {
  const heads = reports().flatMap((report) => report.heads ?? []);
  return new Map(heads.sort((a, b) => a.head - b.head).map(({ network, head }) => [network, head]));
}
