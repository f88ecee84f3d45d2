import { derivedId } from "@hookledger/crypto";
import type { FactOf } from "@hookledger/schemas";
import { announce } from "../announce.ts";
import type { Books } from "../books/books.ts";
import type { ReviewRow } from "../books/rows.ts";
import { saveReview } from "../reviews/open-review.ts";

const MAX_TYPE_TOKENS = 6;

/** Passes on a signed event that has no rule here. It books nothing, and its record's key makes it happen once. */
export function passOnProviderEvent(books: Books, fact: FactOf<"provider.event">): void {
  const { source, provider, environment, providerId, eventType, object } = fact;
  const id = derivedId("rev", books.checkpoint.recordId, source, providerId);
  announce(books, {
    entity: { id, version: 0, environment },
    type: "provider.event",
    subject: ["provider", provider, ...eventType.split(".", MAX_TYPE_TOKENS)],
    data: { source, provider, environment, id: providerId, type: eventType, event: object },
  });
  if (!fact.needsReview) return;

  const review: ReviewRow = {
    ...{ environment, network: provider, chain: null, source, contract: null, asset: null, decimals: null },
    ...{ units: null, paymentId: null, invoiceId: null, reference: null, txid: null },
    id,
    version: 0,
    trail: [],
    status: "open",
    reason: "amount_unknown",
    providerEvent: object,
    createdAt: books.now,
    decisions: [],
  };
  saveReview(books, review, "opened");
}
