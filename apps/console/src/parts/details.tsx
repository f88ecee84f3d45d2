import type { ReactNode } from "react";

/** Named values. One that is null is left out. */
export function Details({ items }: { items: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="details">
      {Object.entries(items)
        .filter(([, value]) => value !== null)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
