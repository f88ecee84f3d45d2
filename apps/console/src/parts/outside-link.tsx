import type { ReactNode } from "react";
import { isWebUrl } from "../format.ts";

/** A URL may come from a provider, so anything but a web address stays text. */
export function OutsideLink({ url, children }: { url: string | null; children: ReactNode }): ReactNode {
  if (url === null || !isWebUrl(url)) return children;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {children}
      <span aria-hidden>&nbsp;↗</span>
    </a>
  );
}
