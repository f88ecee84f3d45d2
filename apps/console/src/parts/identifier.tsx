import type { ReactNode } from "react";
import { shorten } from "../format.ts";
import { Copy } from "./copy.tsx";
import { OutsideLink } from "./outside-link.tsx";

interface IdentifierProps {
  value: string | null;
  what: string;
  url?: string | null;
  /** Where someone may compare or pay it: look-alike addresses share their ends. */
  whole?: boolean;
}

/** A txid, an address or an id. */
export function Identifier({ value, what, url = null, whole = false }: IdentifierProps): ReactNode {
  if (value === null) return <span className="muted">—</span>;
  return (
    <span className={whole ? "identifier whole" : "identifier"}>
      <code title={value}>
        <OutsideLink url={url}>{whole ? value : shorten(value)}</OutsideLink>
      </code>
      <Copy text={value} what={what} />
    </span>
  );
}
