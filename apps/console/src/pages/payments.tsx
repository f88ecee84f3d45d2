import type { Payment } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { SelectFilter } from "../parts/filter.tsx";
import { Heading } from "../parts/heading.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import { PAYMENTS } from "../tables/payments.tsx";
import { oneOf, useFilters } from "../url-filters.ts";

const STATUSES: Payment["status"][] = ["detected", "confirming", "confirmed", "held", "failed", "reversed"];

export function PaymentsPage(): ReactNode {
  const status = oneOf(STATUSES, useFilters().status);
  return (
    <>
      <Heading title="Payments">
        <SelectFilter name="status" options={STATUSES} any="Any status" />
      </Heading>
      <PagedTable
        {...PAYMENTS}
        read={({ payments }, paging) => payments.page({ ...paging, status })}
        empty={status ? "No payment has this status." : "No payments yet. One appears here as soon as it is seen."}
      />
    </>
  );
}
