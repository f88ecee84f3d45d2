import type { ReactNode } from "react";
import { ExportButton } from "../parts/export-button.tsx";
import { TypedFilters } from "../parts/filter.tsx";
import { Heading } from "../parts/heading.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import { ENTRIES } from "../tables/entries.tsx";
import { useFilters } from "../url-filters.ts";

export function JournalPage(): ReactNode {
  const { account, from, to } = useFilters();
  return (
    <>
      <Heading title="Journal">
        <ExportButton name="journal" read={({ journal }) => journal.csv({ account, from, to })} />
      </Heading>
      <TypedFilters
        fields={[
          { name: "account", label: "Account" },
          { name: "from", label: "From (UTC)", type: "date" },
          { name: "to", label: "Before (UTC)", type: "date" },
        ]}
      />
      <PagedTable
        {...ENTRIES}
        read={({ journal }, paging) => journal.page({ ...paging, account, from, to, order: "desc" })}
        empty={
          account || from || to ? "No entry matches." : "No entries yet. A payment is booked when it is confirmed."
        }
      />
    </>
  );
}
