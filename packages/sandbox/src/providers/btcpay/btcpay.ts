import { createHmac, randomBytes } from "node:crypto";
import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { type Answer, postDelivery } from "../delivery.ts";
import { createStopper, Refusal, type StandIn, type StandInOptions, serveStandIn, validate } from "../stand-in.ts";

const EXPIRY_SECONDS = 900;

export interface BtcpayInvoice {
  id: string;
  storeId: string;
  type: "Standard" | "TopUp";
  amount: string;
  paidAmount: string;
  currency: string;
  status: "New" | "Processing" | "Settled" | "Expired" | "Invalid";
  additionalStatus: "None" | "PaidLate" | "PaidPartial" | "PaidOver" | "Marked";
  createdTime: number;
  expirationTime: number;
  checkoutLink: string;
  metadata: { orderId?: string };
}

export interface Btcpay extends StandIn {
  storeId: string;
  /** Neither this nor `change` posts anything, so a test decides what is heard. */
  createInvoice(fields?: Partial<BtcpayInvoice>): BtcpayInvoice;
  change(id: string, fields: Partial<BtcpayInvoice>): void;
  /** Posts the event of an invoice's present state. Pass the result's `event` to redeliver it. */
  announce(id: string, fields?: object): Promise<Answer & { event: object }>;
}

const listQuery = z.object({
  startDate: z.coerce.number().int().default(0),
  skip: z.coerce.number().int().default(0),
  take: z.coerce.number().int().optional(),
});

export async function startBtcpay(options: StandInOptions & { hookUrl: string }): Promise<Btcpay> {
  const { secret = newId(), apiKey = newId(), hookUrl } = options;
  const [storeId, webhookId] = [newId(), newId()];
  const stopper = createStopper();
  const invoices = new Map<string, BtcpayInvoice>();

  function get(id: string): BtcpayInvoice {
    const invoice = invoices.get(id);
    if (!invoice) throw new Refusal(404, "The invoice was not found");
    return invoice;
  }

  function routes(app: FastifyInstance): void {
    const path = `/stores/${storeId}/invoices`;
    app.get<{ Params: { id: string } }>(`${path}/:id`, async ({ params }) => get(params.id));
    app.get(path, async ({ query }) => {
      const { startDate, skip, take = Infinity } = validate(listQuery, query);
      const newestFirst = [...invoices.values()].filter(({ createdTime }) => createdTime >= startDate).reverse();
      return newestFirst.slice(skip, skip + take);
    });
  }

  const standIn = await serveStandIn(
    {
      name: "BTCPay Server",
      prefix: "/api/v1",
      sendsRetryAfter: false,
      credential: { header: "authorization", prefix: "token " },
      errorBody: ({ statusCode, message }) => ({ code: statusCode === 401 ? "unauthenticated" : "error", message }),
      routes,
    },
    { ...options, secret, apiKey },
    stopper,
  );
  return {
    ...standIn,
    storeId,
    createInvoice(fields) {
      const [id, createdTime] = [newId(), nowSeconds()];
      const invoice: BtcpayInvoice = {
        ...{ id, storeId, type: "Standard", amount: "10.00", paidAmount: "0", currency: "USD", metadata: {} },
        ...{ status: "New", additionalStatus: "None", createdTime, expirationTime: createdTime + EXPIRY_SECONDS },
        checkoutLink: new URL(`/i/${id}`, standIn.url).href,
        ...fields,
      };
      invoices.set(id, invoice);
      return structuredClone(invoice);
    },
    change: (id, fields) => void Object.assign(get(id), fields),
    async announce(id, fields) {
      const deliveryId = newId();
      const about = { webhookId, timestamp: nowSeconds(), storeId, invoiceId: id, metadata: get(id).metadata };
      const first = { originalDeliveryId: deliveryId, ...about, ...eventOf(get(id)), ...fields };
      const event = { ...first, deliveryId, isRedelivery: first.originalDeliveryId !== deliveryId };
      const body = JSON.stringify(event, null, 2);
      const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
      const headers = { "content-type": "application/json", "btcpay-sig": signature };
      return { ...(await postDelivery(hookUrl, { headers, body }, stopper.signal)), event };
    },
  };
}

function eventOf({ status, additionalStatus }: BtcpayInvoice): object {
  const [manuallyMarked, overPaid] = [additionalStatus === "Marked", additionalStatus === "PaidOver"];
  return {
    New: { type: "InvoiceCreated" },
    Processing: { type: "InvoiceProcessing", overPaid },
    Settled: { type: "InvoiceSettled", manuallyMarked, overPaid },
    Expired: { type: "InvoiceExpired", partiallyPaid: additionalStatus === "PaidPartial" },
    Invalid: { type: "InvoiceInvalid", manuallyMarked },
  }[status];
}

function newId(): string {
  return randomBytes(11).toString("hex");
}

function nowSeconds(): number {
  return Math.floor(Date.now() / 1000);
}
