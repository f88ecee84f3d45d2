/** No ledger is running, or it is catching up with the log. That is usual for a moment at every start. */
export class LedgerNotReadyError extends Error {}
