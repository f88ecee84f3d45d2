/** What the PEM files hold. Without `ca`, the authorities that Node trusts are used. */
export interface TlsPems {
  ca?: string;
  cert?: string;
  key?: string;
}

/** Given a socket to an IP address and no `host`, Node checks the certificate against "localhost". */
export function tlsTo(hostname: string, pems: TlsPems): TlsPems & { host: string } {
  return { ...pems, host: hostname.replace(/^\[|\]$/g, "") };
}
