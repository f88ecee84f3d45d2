import { ApiError } from "@hookledger/client/api";
import { QueryClient, QueryClientProvider, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { Loaded } from "../parts/loaded.tsx";
import { clientFor, SessionContext } from "./session.ts";
import { SignIn } from "./sign-in.tsx";
import { forgetToken, useToken } from "./token.ts";

const POLL_MS = 2000;

/** Shows its children only to a token that the ledger takes. */
export function Gate({ children }: { children: ReactNode }): ReactNode {
  const token = useToken();
  const [wasRefused, setWasRefused] = useState(false);
  if (token === null) return <SignIn wasRefused={wasRefused} />;
  return (
    <SignedIn key={token} token={token} onVerdict={setWasRefused}>
      {children}
    </SignedIn>
  );
}

interface SignedInProps {
  token: string;
  onVerdict(isRefused: boolean): void;
  children: ReactNode;
}

/** Each token has a cache of its own, so nothing that was read outlives signing out. */
function SignedIn({ token, onVerdict, children }: SignedInProps): ReactNode {
  const [client] = useState(() => clientFor(token));
  const [queries] = useState(createCache);
  const query = useQuery({ queryKey: ["status"], queryFn: () => client.status() }, queries);
  const isRefused = query.error instanceof ApiError && query.error.kind === "unauthorized";
  useEffect(() => {
    onVerdict(isRefused);
    if (isRefused) forgetToken();
  }, [isRefused, onVerdict]);

  return (
    <QueryClientProvider client={queries}>
      <Loaded query={query}>
        {(status) => {
          const { role } = status.caller;
          const rights = { canWrite: role !== "read", canOperate: role === "operator" };
          return (
            <SessionContext value={{ client, status, isLive: !query.isError, ...rights }}>{children}</SessionContext>
          );
        }}
      </Loaded>
    </QueryClientProvider>
  );
}

function createCache(): QueryClient {
  // A ledger on this machine answers while the browser thinks that it is offline.
  const networkMode = "always";
  return new QueryClient({
    defaultOptions: { queries: { networkMode, retry: false, refetchInterval: POLL_MS }, mutations: { networkMode } },
  });
}
