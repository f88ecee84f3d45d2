import { type ReactNode, useState } from "react";

const COPIED_MS = 1500;

export function Copy({ text, what }: { text: string; what: string }): ReactNode {
  const [isCopied, setIsCopied] = useState(false);
  // Browsers have no clipboard for a page that came over plain HTTP from another machine.
  if (!isSecureContext) return null;

  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text);
    setIsCopied(true);
    setTimeout(() => setIsCopied(false), COPIED_MS);
  }

  const label = isCopied ? "Copied" : `Copy ${what}`;
  return (
    <button type="button" className="copy" onClick={copy} aria-label={label} title={label}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={isCopied ? "M3 8.5l3.5 3.5L13 4.5" : "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3"} />
      </svg>
    </button>
  );
}
