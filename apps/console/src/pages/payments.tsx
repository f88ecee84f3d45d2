import { PAYMENT_STATUSES } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { SelectFilter } from "../parts/filter.tsx";
import { Heading } from "../parts/heading.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import { PAYMENTS } from "../tables/payments.tsx";
import { oneOf, useFilters } from "../url-filters.ts";

export function PaymentsPage(): ReactNode {
  const status = oneOf(PAYMENT_STATUSES, useFilters().status);
  return (
    <>
      <Heading title="Payments">
        <SelectFilter name="status" options={PAYMENT_STATUSES} any="Any status" />
      </Heading>
      <PagedTable
        {...PAYMENTS}
        read={({ payments }, paging) => payments.page({ ...paging, status })}
        empty={status ? "No payment has this status." : "No payments yet. One appears here as soon as it is seen."}
      />
    </>
  );
}
