import { randomId, shortDigest } from "@hookledger/crypto";
import { hostedInvoiceId, refuseTakenReference, requireAmount } from "@hookledger/domain";
import { appendRecord } from "@hookledger/runtime";
import { formatAmount, type hostedInvoiceRequest, OutsideError } from "@hookledger/schemas";
import { eq } from "drizzle-orm";
import type { FastifyRequest } from "fastify";
import type { z } from "zod";
import { invoices } from "../store/tables.ts";
import type { ApiContext } from "./context.ts";
import { Problem } from "./problem.ts";
import { earlierCommand, submitter } from "./submit.ts";

const MAX_PRICE_DECIMALS = 8;

/** Resolves with the invoice's id. The provider gets an idempotency key too, so a retry after any failure makes no twin. */
export async function hostInvoice(
  context: ApiContext,
  request: FastifyRequest,
  body: z.output<typeof hostedInvoiceRequest>,
): Promise<string> {
  const earlier = await earlierCommand(context, request);
  if (earlier?.type === "invoice.describe") return earlier.id;

  const { source, reference, environment } = body;
  const amount = formatAmount(requireAmount(body.amount, MAX_PRICE_DECIMALS), MAX_PRICE_DECIMALS);
  // Among its own invoices the provider sees to this, and one of those may be what this very call made before.
  const others = (await context.db.select().from(invoices).where(eq(invoices.reference, reference))).filter(
    (each) => each.source !== source,
  );
  refuseTakenReference(others, environment);

  const idempotencyKey = shortDigest(
    request.caller,
    request.headers["idempotency-key"]?.toString() ?? randomId("call"),
    reference,
  );
  const wish = {
    idempotencyKey,
    reference,
    amount,
    asset: body.asset.toUpperCase(),
    environment,
    expiresInSeconds: body.expires_in,
  };
  const record = await context.createAtProvider(source, wish).catch((error) => {
    throw error instanceof OutsideError
      ? new Problem(503, `${error.message}; it is safe to retry with the same Idempotency-Key`)
      : error;
  });
  await appendRecord(context.bus, record);
  const news = record.facts.find((fact) => fact.type === "hosted.invoice");
  if (!news) throw new Problem(502, `the provider's answer is stored, but can't be read: ${record.problem}`);

  const submit = submitter(context, request);
  return (await submit({ type: "invoice.describe", id: hostedInvoiceId(news), metadata: body.metadata ?? {} })).id;
}
