import type { ApiErrorKind } from "@hookledger/client/api";

export const EXIT = { fault: 1, usage: 2, notFound: 3, unavailable: 4, denied: 5 } as const;

export const EXIT_OF_KIND: Partial<Record<ApiErrorKind, number>> = {
  not_found: EXIT.notFound,
  unreachable: EXIT.unavailable,
  unavailable: EXIT.unavailable,
  unauthorized: EXIT.denied,
  forbidden: EXIT.denied,
};

export const EXIT_HELP = `
Exit codes:
  0  done
  1  it failed or was refused, or it found a fault or an alert
  2  wrong usage
  3  nothing was found
  4  the ledger does not answer, or is not ready
  5  the token is wrong, or its role too low`;
