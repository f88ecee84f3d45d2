import type { ProblemView } from "@hookledger/schemas";

const KINDS = {
  400: "invalid",
  401: "unauthorized",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  413: "invalid",
  422: "idempotency_key_reused",
  503: "unavailable",
} as const;

export type ApiErrorKind = (typeof KINDS)[keyof typeof KINDS] | "unreachable" | "unexpected";

/** A call failed. Branch on `kind`; the message is the ledger's own explanation. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly kind: ApiErrorKind;
  /** Null if no answer came. */
  readonly status: number | null;

  constructor({ status, detail }: Pick<ProblemView, "detail"> & { status: number | null }, options?: ErrorOptions) {
    super(detail, options);
    this.status = status;
    this.kind = status === null ? "unreachable" : (KINDS[status as keyof typeof KINDS] ?? "unexpected");
  }
}
