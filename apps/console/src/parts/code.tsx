import type { ReactNode } from "react";
import { Copy } from "./copy.tsx";

interface CodeProps {
  title: string;
  text: string;
  /** If it differs from what is copied. */
  shown?: string;
  children?: ReactNode;
}

export function Code({ title, text, shown = text, children }: CodeProps): ReactNode {
  return (
    <figure className="code">
      <figcaption>
        <span>{title}</span> {children} <Copy text={text} what={title.toLowerCase()} />
      </figcaption>
      <pre>{shown}</pre>
    </figure>
  );
}

export function Json({ title, value }: { title: string; value: unknown }): ReactNode {
  return <Code title={title} text={JSON.stringify(value, null, 2)} />;
}
