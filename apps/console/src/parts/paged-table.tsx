import type { Client, Page } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useLedger } from "../session/session.ts";
import { changeFilters, useFilters } from "../url-filters.ts";
import { Loaded } from "./loaded.tsx";
import { Table, type TableShape } from "./table.tsx";

const PAGE_SIZE = 50;

interface PagedTableProps<Row> extends TableShape<Row> {
  /** May depend on the URL, and on nothing else. */
  read(client: Client, paging: { limit: number; cursor: string | undefined }): Promise<Page<Row>>;
  empty: string;
  polls?: boolean;
}

export function PagedTable<Row>({ read, polls, ...table }: PagedTableProps<Row>): ReactNode {
  const [path] = useLocation();
  const filters = useFilters();
  const { cursor } = filters;
  const query = useLedger([path, filters], (client) => read(client, { limit: PAGE_SIZE, cursor }), { polls });

  return (
    <Loaded query={query}>
      {({ data, next_cursor }) => (
        <div className="card">
          <Table {...table} rows={data} />
          {(cursor || next_cursor) && (
            <footer className="row">
              <button type="button" disabled={!cursor} onClick={() => changeFilters({})}>
                First page
              </button>
              <button
                type="button"
                disabled={!next_cursor}
                onClick={() => changeFilters({ cursor: next_cursor ?? "" })}
              >
                Next page
              </button>
            </footer>
          )}
        </div>
      )}
    </Loaded>
  );
}
