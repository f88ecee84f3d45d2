import type { ReactNode } from "react";
import { navigate } from "wouter/use-browser-location";
import { inWords } from "../format.ts";
import { Card } from "../parts/card.tsx";
import { Failure } from "../parts/notice.tsx";
import { useAction, useSession } from "../session/session.ts";

const WAYS = [
  ["exact", "Pays what is due."],
  ["short", "Pays 60% of it."],
  ["tampered", "Pays 1%, and the webhook claims it all."],
  ["missed", "The webhook never arrives."],
  ["reorganised", "Confirms, then leaves the chain."],
] as const;

/** Plays a customer who pays this invoice, or a new one. */
export function SandboxButtons({ invoiceId }: { invoiceId?: string }): ReactNode {
  const { status, canWrite } = useSession();
  const pay = useAction(async ({ sandbox }, how: (typeof WAYS)[number][0]) => {
    const { invoice_id } = await sandbox.pay({ how, invoice_id: invoiceId });
    if (invoiceId === undefined) navigate(`/invoices/${invoice_id}`);
  });
  if (!status.sandbox || !canWrite) return null;

  return (
    <Card title="Make a sandbox payment">
      <div className="padded stack">
        <div className="options">
          {WAYS.map(([how, meaning]) => (
            <button key={how} type="button" className="option" disabled={pay.isPending} onClick={() => pay.mutate(how)}>
              <strong>{inWords(how)}</strong> <small>{meaning}</small>
            </button>
          ))}
        </div>
        <Failure error={pay.error} />
      </div>
    </Card>
  );
}
