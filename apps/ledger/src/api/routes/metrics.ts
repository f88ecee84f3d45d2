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
    const books = await Promise.all([
      monitor.alerts(),
      db.$count(reviews, inArray(reviews.status, ["open", "refund_due"])),
    ]).catch(() => null);
    firing.reset();
    for (const name of Object.keys(ALERTS)) firing.set({ name, subject: "" }, 0);
    for (const { name, subject } of books?.[0] ?? monitor.fromServices())
      firing.set({ name, subject: subject ?? "" }, 1);
    databaseUp.set(books ? 1 : 0);
    if (books) openReviews.set(books[1]);
    const { type, text } = await renderMetrics();
    return reply.type(type).send(text);
  });
}
