import { derivedId } from "@hookledger/crypto";
import type { FactOf } from "@hookledger/schemas";
import type { Books } from "../books/books.ts";
import { noteRevision } from "../books/revise.ts";
import { openReview } from "../reviews/reviews.ts";

/** Takes in a signed event that has no rule here. It books nothing, and its record's key makes it happen once. */
export function noteProviderEvent(books: Books, fact: FactOf<"provider.event">): void {
  const { source, provider, environment, providerId, object } = fact;
  const id = derivedId("rev", books.checkpoint.recordId, source, providerId);
  noteRevision(books, { table: "providerEvents", before: null, after: { ...fact, id } });
  if (!fact.needsReview) return;
  openReview(books, {
    ...{ environment, network: provider, chain: null, source, contract: null, asset: null, decimals: null },
    ...{ units: null, paymentId: null, invoiceId: null, reference: null, txid: null },
    id,
    reason: "amount_unknown",
    providerEvent: object,
  });
}
