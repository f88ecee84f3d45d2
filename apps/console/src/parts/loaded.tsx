import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Failure } from "./notice.tsx";

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}

/** What was read last stays in view, under the error, while reading fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  // With nothing read yet, each new try clears the query's error, which would make it blink.
  const [error, setError] = useState(query.error);
  const isTryingAgain = query.isPending && query.errorUpdateCount > 0;
  if (!isTryingAgain && error !== query.error) setError(query.error);

  return (
    <>
      <Failure error={error} />
      {query.data === undefined ? !error && <p className="empty loading">Loading…</p> : children(query.data)}
    </>
  );
}
