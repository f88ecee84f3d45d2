import { REVIEW_STATUSES } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { SelectFilter } from "../parts/filter.tsx";
import { Heading } from "../parts/heading.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import { REVIEWS } from "../tables/reviews.tsx";
import { oneOf, useFilters } from "../url-filters.ts";

export function ReviewsPage(): ReactNode {
  const status = oneOf(REVIEW_STATUSES, useFilters().status) ?? "open";
  // Whoever has waited longest is served first.
  const order = status === "open" || status === "refund_due" ? "asc" : "desc";
  return (
    <>
      <Heading title="Reviews">
        <SelectFilter name="status" options={REVIEW_STATUSES} />
      </Heading>
      <PagedTable
        {...REVIEWS}
        read={({ reviews }, paging) => reviews.page({ ...paging, status, order })}
        empty={status === "open" ? "Nothing is waiting for a decision." : "No review has this status."}
      />
    </>
  );
}
