import { useSyncExternalStore } from "react";

const KEY = "hookledger.token";
const changes = new EventTarget();

export function useToken(): string | null {
  return useSyncExternalStore(subscribe, () => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));
}

/** The token ends with the tab, unless it is to be remembered on this device. */
export function keepToken(token: string, { remember }: { remember: boolean }): void {
  (remember ? localStorage : sessionStorage).setItem(KEY, token);
  changes.dispatchEvent(new Event("change"));
}

export function forgetToken(): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
  changes.dispatchEvent(new Event("change"));
}

/** A browser sends no fragment to a server, so a link can carry a token there. */
export function takeTokenFromLink(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  keepToken(token, { remember: false });
}

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  changes.addEventListener("change", onChange, { signal: listening.signal });
  addEventListener("storage", onChange, { signal: listening.signal });
  return () => listening.abort();
}
