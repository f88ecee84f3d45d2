import type { Transfer } from "@hookledger/client/api";
import { inWords } from "../format.ts";
import type { TableShape } from "../parts/table.tsx";
import { AMOUNT, CREATED, PLACE, STATUS, TRANSACTION } from "./columns.tsx";

export const TRANSFERS: TableShape<Transfer> = {
  keyOf: ({ id }) => id,
  columns: [
    { title: "Direction", cell: ({ direction }) => inWords(direction) },
    STATUS,
    AMOUNT,
    TRANSACTION,
    PLACE,
    CREATED,
  ],
};
