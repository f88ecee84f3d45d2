import type { ReactNode } from "react";
import { Copy } from "./copy.tsx";

export function Code({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <figure className="code">
      <figcaption>
        {title} <Copy text={text} what={title.toLowerCase()} />
      </figcaption>
      <pre>{text}</pre>
    </figure>
  );
}

export function Json({ title, value }: { title: string; value: unknown }): ReactNode {
  return <Code title={title} text={JSON.stringify(value, null, 2)} />;
}
