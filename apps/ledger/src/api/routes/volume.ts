import { timeView } from "@hookledger/domain";
import { formatAmount, MAX_INSTANT_MS, volumeQuery, volumeView } from "@hookledger/schemas";
import { and, eq, gte, lt, sql } from "drizzle-orm";
import { volumes } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";
import { pageOf } from "../paging.ts";

const HOUR_MS = 3_600_000;
const INTERVALS = { hour: { ms: HOUR_MS, shown: 48 }, day: { ms: 24 * HOUR_MS, shown: 30 } };

export function volumeRoutes(api: Api, { db }: ApiContext): void {
  api.get(
    "/volume",
    {
      schema: {
        summary: "What was received, by hour or day and asset",
        querystring: volumeQuery,
        response: { 200: pageOf(volumeView) },
      },
    },
    async ({ query: { interval, environment, from, to = MAX_INSTANT_MS } }) => {
      const { hour, chain, network, asset, decimals } = volumes;
      const { ms, shown } = INTERVALS[interval];
      const start = from ?? Date.now() - (shown - 1) * ms;
      const at = sql`date_trunc('${sql.raw(interval)}', ${hour})`.mapWith(hour);
      const rows = await db
        .select({
          at,
          chain,
          network,
          asset,
          decimals,
          payments: sql`sum(${volumes.payments})`.mapWith(Number),
          units: sql`sum(${volumes.units})`.mapWith(BigInt),
        })
        .from(volumes)
        .where(and(eq(volumes.environment, environment), gte(hour, start - (start % ms)), lt(hour, to)))
        .groupBy(at, chain, network, asset, decimals)
        .orderBy(at, network, asset);
      const data = rows.map(({ at, units, decimals, ...rest }) => ({
        at: timeView(at),
        ...rest,
        amount: formatAmount(units, decimals),
      }));
      return { data, next_cursor: null };
    },
  );
}
