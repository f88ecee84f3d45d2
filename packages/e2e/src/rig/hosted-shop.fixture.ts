import { advanceSnapexInvoice, buildSnapexEvent, buildSnapexInvoice, startSnapex } from "@hookledger/sandbox";
import { migratedPostgres } from "./database.fixture.ts";
import { prepareDeployment } from "./deployment.fixture.ts";

/** A deployment with SnapEX as its source `shop`, and Ethereum listed but not read. It starts no service. */
export async function prepareHostedShop(sections = {}) {
  const deployment = await prepareDeployment({ startPostgres: migratedPostgres });
  const snapex = await startSnapex({ hookUrl: deployment.hookUrl("shop") });
  const config = {
    chains: { ethereum: {} },
    sources: { shop: { provider: "snapex", secret: snapex.secret } },
    ...sections,
  };
  await deployment.configure(config);
  return {
    ...deployment,
    snapex,
    config,
    stop: () => Promise.all([snapex.stop(), deployment.stop()]),
  };
}

/** The event that tells of an invoice in this status. */
export function eventOf(invoice, status) {
  return buildSnapexEvent(`invoice.${status === "open" ? "created" : status}`, advanceSnapexInvoice(invoice, status));
}

export function paidEvent(reference, fields = {}) {
  return eventOf(buildSnapexInvoice({ amount_usd: "25.50", external_id: reference, ...fields }), "paid");
}
