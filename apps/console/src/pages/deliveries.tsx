import { type LogRecord, RECORD_OUTCOMES, type Status } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { inWords } from "../format.ts";
import { Badge, StatusBadge } from "../parts/badge.tsx";
import { Card } from "../parts/card.tsx";
import { SelectFilter } from "../parts/filter.tsx";
import { Heading } from "../parts/heading.tsx";
import { Identifier } from "../parts/identifier.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import { Table, type TableShape } from "../parts/table.tsx";
import { Time } from "../parts/time.tsx";
import { useSession } from "../session/session.ts";
import { oneOf, useFilters } from "../url-filters.ts";

const DELIVERIES: TableShape<LogRecord> = {
  keyOf: ({ position }) => position,
  columns: [
    { title: "Record", cell: ({ position }) => <Link href={`/deliveries/${position}`}>No. {position}</Link> },
    { title: "Outcome", cell: ({ outcome }) => <StatusBadge status={outcome} /> },
    { title: "Source", cell: ({ source }) => source },
    { title: "Came by", cell: ({ origin }) => origin && inWords(origin) },
    { title: "Id", cell: ({ id }) => <Identifier value={id} what="id" /> },
    {
      title: "Detail",
      cell: ({ detail, duplicate_of }) => (
        <span className="reference">{duplicate_of === null ? detail : `Repeats No. ${duplicate_of}`}</span>
      ),
    },
    { title: "Received", cell: ({ at }) => <Time at={at} /> },
  ],
};

const REFUSALS: TableShape<Status["refusals"][number]> = {
  keyOf: (_refusal, index) => index,
  columns: [
    { title: "Source", cell: ({ source }) => <span className="reference">{source}</span> },
    { title: "Answer", cell: ({ status }) => <Badge tone="bad">{status}</Badge> },
    { title: "Reason", cell: ({ reason }) => <span className="reference">{reason}</span> },
    { title: "Received", cell: ({ at }) => <Time at={at} /> },
  ],
};

export function DeliveriesPage(): ReactNode {
  const { sources, refusals } = useSession().status;
  const { source, outcome } = useFilters();
  const query = { only: "deliveries", order: "desc", source, outcome: oneOf(RECORD_OUTCOMES, outcome) } as const;
  return (
    <>
      <Heading title="Deliveries">
        <SelectFilter name="source" options={sources.map(({ name }) => name)} any="Any source" label={String} />
        <SelectFilter name="outcome" options={RECORD_OUTCOMES} any="Any outcome" />
      </Heading>
      <PagedTable
        {...DELIVERIES}
        read={({ records }, paging) => records.page({ ...paging, ...query })}
        empty={source || outcome ? "No delivery matches." : "No provider has delivered anything yet."}
      />
      <Card title="Recent refusals">
        <Table {...REFUSALS} rows={refusals} empty="Ingress has turned nothing away since it started." />
      </Card>
    </>
  );
}
