import { parse, stringify } from "lossless-json";
import { type ReactNode, useState } from "react";
import { Code } from "../parts/code.tsx";

/** What is copied is always the body as it came. */
export function RawBody({ body }: { body: string }): ReactNode {
  const [isIndented, setIsIndented] = useState(true);
  return (
    <Code title="Raw body" text={body} shown={isIndented ? indent(body) : body}>
      <label className="choice">
        <input type="checkbox" checked={isIndented} onChange={({ target }) => setIsIndented(target.checked)} /> Indent
      </label>
    </Code>
  );
}

/** `JSON.parse` would round its numbers. A signed body is kept even if it is not JSON. */
function indent(body: string): string {
  try {
    return stringify(parse(body), null, 2) ?? body;
  } catch {
    return body;
  }
}
