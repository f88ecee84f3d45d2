import type { ReactNode } from "react";
import { Link } from "wouter";
import { groupDigits } from "../format.ts";
import { useSession } from "../session/session.ts";
import { useReviewCount } from "../shell/review-count.ts";

export function Figures(): ReactNode {
  const { log, events, alerts } = useSession().status;
  const [open, refunds] = [useReviewCount("open"), useReviewCount("refund_due")];
  const behind = (head: number | null, done: number | null): string | undefined =>
    head === null || done === null ? undefined : groupDigits(Math.max(0, head - done));
  const figures = [
    { name: "Alerts", value: String(alerts.length), note: "firing now" },
    { name: "Reviews", value: open, note: <Link href="/reviews">to decide</Link> },
    { name: "Refunds", value: refunds, note: <Link href="/reviews?status=refund_due">to send</Link> },
    { name: "Backlog", value: behind(log.head, log.applied), note: "records to book" },
    { name: "Events", value: behind(events.head, events.published), note: "to publish" },
  ];

  return (
    <dl className="card figures">
      {figures.map(({ name, value = "—", note }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <strong>{value}</strong> <small>{note}</small>
          </dd>
        </div>
      ))}
    </dl>
  );
}
