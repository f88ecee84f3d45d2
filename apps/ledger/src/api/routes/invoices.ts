import { randomId } from "@hookledger/crypto";
import { invoiceView, requireAmount } from "@hookledger/domain";
import {
  type FactOf,
  hostedInvoiceRequest,
  invoiceView as invoice,
  invoiceRequest,
  listQueries,
} from "@hookledger/schemas";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { invoices } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";
import { hostInvoice } from "../host-invoice.ts";
import { writeHeaders } from "../idempotency.ts";
import { idParams, matchesAddress, requireAddress, requireAsset, requireChain, requireRow } from "../lookup.ts";
import { mapPage, matches, pageOf, readPage } from "../paging.ts";
import { submitter } from "../submit.ts";

export function invoiceRoutes(api: Api, context: ApiContext): void {
  api.post(
    "/invoices",
    {
      config: { role: "write" },
      schema: {
        summary: "Create an invoice, on a chain or at a hosting provider",
        headers: writeHeaders,
        body: z.union([invoiceRequest, hostedInvoiceRequest]),
        response: { 201: invoice },
      },
    },
    async (request, reply) => {
      const { body } = request;
      const id =
        "source" in body ? await hostInvoice(context, request, body) : await createInvoice(context, request, body);
      reply.code(201).header("location", `/v1/invoices/${id}`);
      return invoiceView(await requireRow(context, "invoices", id));
    },
  );

  api.get(
    "/invoices",
    { schema: { summary: "List invoices", querystring: listQueries.invoices, response: { 200: pageOf(invoice) } } },
    async ({ query }) => {
      const { id, createdAt, reference, customer, status, address } = invoices;
      const where = [
        matches(reference, query.reference),
        matches(customer, query.customer),
        matches(status, query.status),
        matchesAddress(context, address, query.address),
      ];
      return mapPage(
        await readPage(context.db, { table: invoices, orderBy: [createdAt, id], time: createdAt, where }, query),
        invoiceView,
      );
    },
  );

  api.get(
    "/invoices/:id",
    { schema: { summary: "Read an invoice", params: idParams, response: { 200: invoice } } },
    async ({ params }) => invoiceView(await requireRow(context, "invoices", params.id)),
  );

  api.post(
    "/invoices/:id/cancel",
    {
      config: { role: "write" },
      schema: { summary: "Cancel an invoice", headers: writeHeaders, params: idParams, response: { 200: invoice } },
    },
    async (request) => {
      const { id } = await submitter(context, request)({ type: "invoice.cancel", id: request.params.id });
      return invoiceView(await requireRow(context, "invoices", id));
    },
  );
}

async function createInvoice(
  context: ApiContext,
  request: FastifyRequest,
  body: z.output<typeof invoiceRequest>,
): Promise<string> {
  const network = requireChain(context, body.chain);
  const { contract, decimals } = requireAsset(network, body.asset);
  const command: FactOf<"invoice.create"> = {
    type: "invoice.create",
    id: randomId("inv"),
    reference: body.reference,
    network: network.id,
    contract,
    decimals,
    units: requireAmount(body.amount, decimals),
    address: body.address == null ? null : requireAddress(network, body.address),
    ...(body.customer != null && { customer: body.customer }),
    expiresAt: Date.now() + body.expires_in * 1000,
    metadata: body.metadata ?? {},
  };
  // A refused record holds no key, so each try starts afresh.
  const submit = (): Promise<{ id: string }> => submitter(context, request)(command);
  return (await (command.address === null ? context.stock.draw(network, submit) : submit())).id;
}
