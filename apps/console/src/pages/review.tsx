import type { ReactNode } from "react";
import { Redirect } from "wouter";
import { shorten } from "../format.ts";
import { Heading } from "../parts/heading.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { useLedger } from "../session/session.ts";
import { ReviewCard } from "../story/review-card.tsx";

/** A review is decided beside its payment's history, if it has a payment. */
export function ReviewPage({ id }: { id: string }): ReactNode {
  const query = useLedger(["review", id], ({ reviews }) => reviews.get(id));
  return (
    <Loaded query={query}>
      {(review) =>
        review.payment_id === null ? (
          <>
            <Heading kind="Review" title={review.reference ?? shorten(id)} />
            <ReviewCard review={review} />
          </>
        ) : (
          <Redirect replace href={`/payments/${encodeURIComponent(review.payment_id)}`} />
        )
      }
    </Loaded>
  );
}
