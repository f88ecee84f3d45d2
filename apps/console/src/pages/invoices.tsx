import { INVOICE_STATUSES } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { SelectFilter } from "../parts/filter.tsx";
import { Heading } from "../parts/heading.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import { INVOICES } from "../tables/invoices.tsx";
import { oneOf, useFilters } from "../url-filters.ts";

export function InvoicesPage(): ReactNode {
  const status = oneOf(INVOICE_STATUSES, useFilters().status);
  return (
    <>
      <Heading title="Invoices">
        <SelectFilter name="status" options={INVOICE_STATUSES} any="Any status" />
      </Heading>
      <PagedTable
        {...INVOICES}
        read={({ invoices }, paging) => invoices.page({ ...paging, status })}
        empty={status ? "No invoice has this status." : "No invoices yet. Your shop makes them with POST /v1/invoices."}
      />
    </>
  );
}
