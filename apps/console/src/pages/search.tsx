import type { ReactNode } from "react";
import { Card } from "../parts/card.tsx";
import { Empty } from "../parts/empty.tsx";
import { Heading } from "../parts/heading.tsx";
import { Loaded } from "../parts/loaded.tsx";
import { Table, type TableShape } from "../parts/table.tsx";
import { useLedger } from "../session/session.ts";
import { ADDRESSES } from "../tables/addresses.tsx";
import { INVOICES } from "../tables/invoices.tsx";
import { PAYMENTS } from "../tables/payments.tsx";
import { REVIEWS } from "../tables/reviews.tsx";
import { TRANSFERS } from "../tables/transfers.tsx";
import { useFilters } from "../url-filters.ts";

export function SearchPage(): ReactNode {
  const { q = "" } = useFilters();
  const query = useLedger(["search", q], (client) => client.search(q));
  return (
    <>
      <Heading kind="Search" title={q} />
      <Loaded query={query}>
        {(found) => (
          <>
            <Found title="Invoices" shape={INVOICES} rows={found.invoices} />
            <Found title="Payments" shape={PAYMENTS} rows={found.payments} />
            <Found title="Reviews" shape={REVIEWS} rows={found.reviews} />
            <Found title="Transfers" shape={TRANSFERS} rows={found.transfers} />
            <Found title="Addresses" shape={ADDRESSES} rows={found.addresses} />
            {Object.values(found).every((rows) => rows.length === 0) && (
              <Empty>Nothing matches. Give a whole txid, address or id, or the beginning of a reference.</Empty>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Found<Row>({ title, shape, rows }: { title: string; shape: TableShape<Row>; rows: Row[] }): ReactNode {
  if (rows.length === 0) return null;
  return (
    <Card title={title}>
      <Table {...shape} rows={rows} />
    </Card>
  );
}
