import type { ReactNode } from "react";
import { inWords } from "../format.ts";
import { Notice } from "../parts/notice.tsx";
import { useSession } from "../session/session.ts";

export function Alerts(): ReactNode {
  return useSession().status.alerts.map(({ name, subject, detail }) => (
    <Notice key={`${name} ${subject}`} tone="bad">
      <strong>
        {inWords(name)}
        {subject && `: ${subject}`}
      </strong>
      <p>{detail}</p>
    </Notice>
  ));
}
