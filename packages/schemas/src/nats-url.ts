export interface NatsAddress {
  servers: string[];
  user?: string;
  pass?: string;
  token?: string;
  /** The URL's scheme is `tls:`. */
  secure: boolean;
}

/** Reads one URL, or several with commas between them. The first may have `user:password@` or `token@` before its host. */
export function parseNatsUrl(urls: string): NatsAddress | null {
  const servers = urls
    .split(",")
    .map((each) => URL.parse(each.includes("://") ? each.trim() : `nats://${each.trim()}`));
  const [first] = servers;
  if (!first || servers.some((server) => !server?.host)) return null;
  const [user, pass] = [decodeURIComponent(first.username), decodeURIComponent(first.password)];
  return {
    servers: servers.map((server) => server?.host ?? ""),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    secure: first.protocol === "tls:",
  };
}
