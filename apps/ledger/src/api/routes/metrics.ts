import { gauge, renderMetrics } from "@hookledger/runtime";
import { ALERTS } from "@hookledger/schemas";
import { inArray } from "drizzle-orm";
import { reviews } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";

const firing = gauge("alert", "1 for each alert that is firing.", ["name", "subject"]);
const databaseUp = gauge("database_up", "1 while the ledger can read its books.");
const openReviews = gauge("open_reviews", "Reviews that wait for a decision or a refund.");

export function metricsRoutes(api: Api, { db, monitor }: ApiContext): void {
  api.get("/metrics", { schema: { hide: true } }, async (_request, reply) => {
    const { alerts, found } = await monitor.inspect(() =>
      db.$count(reviews, inArray(reviews.status, ["open", "refund_due"])),
    );
    firing.reset();
    for (const name of Object.keys(ALERTS)) firing.set({ name, subject: "" }, 0);
    for (const { name, subject } of alerts) firing.set({ name, subject: subject ?? "" }, 1);
    databaseUp.set(found === null ? 0 : 1);
    if (found !== null) openReviews.set(found);
    const { type, text } = await renderMetrics();
    return reply.type(type).send(text);
  });
}
