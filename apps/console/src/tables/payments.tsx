import type { Payment } from "@hookledger/client/api";
import { Confirmations } from "../parts/confirmations.tsx";
import type { TableShape } from "../parts/table.tsx";
import { AMOUNT, CREATED, PLACE, STATUS, TRANSACTION } from "./columns.tsx";
import { ReferenceLink } from "./reference-link.tsx";

export const PAYMENTS: TableShape<Payment> = {
  keyOf: ({ id }) => id,
  columns: [
    { title: "For", cell: (payment) => <ReferenceLink to="payments" {...payment} /> },
    STATUS,
    AMOUNT,
    { title: "Confirmations", cell: (payment) => <Confirmations payment={payment} /> },
    TRANSACTION,
    PLACE,
    CREATED,
  ],
};
