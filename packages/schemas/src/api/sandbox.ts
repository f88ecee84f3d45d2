import { z } from "zod";
import { entityId } from "../primitives.ts";

export const sandboxPaymentRequest = z.strictObject({
  invoice_id: entityId.optional().describe("Without one, an invoice for 100 USDT is made."),
  how: z.enum(["exact", "short", "tampered", "missed", "reorganised"]).default("exact"),
});
export type SandboxPaymentRequest = z.input<typeof sandboxPaymentRequest>;

export const sandboxPayment = z.object({ invoice_id: z.string(), txid: z.string() });
export type SandboxPayment = z.infer<typeof sandboxPayment>;

/** Plays a customer who pays on one of the sandbox's chains. */
export type PayInSandbox = (request: z.output<typeof sandboxPaymentRequest>) => Promise<SandboxPayment>;
