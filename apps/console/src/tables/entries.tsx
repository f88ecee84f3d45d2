import type { Entry } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { inWords } from "../format.ts";
import type { TableShape } from "../parts/table.tsx";
import { Time } from "../parts/time.tsx";
import { AMOUNT, TRANSACTION } from "./columns.tsx";
import { ReferenceLink } from "./reference-link.tsx";

export const ENTRIES: TableShape<Entry> = {
  keyOf: ({ number }) => number,
  columns: [
    { title: "No.", cell: ({ number }) => number },
    { title: "For", cell: owner },
    { title: "Reason", cell: ({ reason, note }) => <span title={note ?? undefined}>{inWords(reason)}</span> },
    { title: "Debit", cell: ({ debit }) => <code>{debit}</code> },
    { title: "Credit", cell: ({ credit }) => <code>{credit}</code> },
    AMOUNT,
    TRANSACTION,
    { title: "Booked", cell: ({ at }) => <Time at={at} /> },
  ],
};

function owner({ invoice_id, payment_id, reference, note }: Entry): ReactNode {
  if (invoice_id !== null) return <ReferenceLink to="invoices" id={invoice_id} reference={reference} />;
  if (payment_id !== null) return <ReferenceLink to="payments" id={payment_id} reference={reference} />;
  return <span className="reference">{reference ?? note}</span>;
}
