import type { Invoice } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { Card } from "../parts/card.tsx";
import { Copy } from "../parts/copy.tsx";
import { Money } from "../parts/money.tsx";
import { Notice } from "../parts/notice.tsx";
import { QrCode } from "../parts/qr-code.tsx";
import { useSession } from "../session/session.ts";

export function PayCard({ invoice }: { invoice: Invoice }): ReactNode {
  const { sandbox } = useSession().status;
  const text = invoice.payment_uri ?? invoice.address;
  if (text === null || invoice.amount_due === "0") return null;
  return (
    <Card title="Pay" controls={<Copy text={text} what="payment request" />}>
      <div className="padded pay">
        <QrCode text={text} />
        <p>
          <Money of={invoice} amount={invoice.amount_due} /> on {invoice.chain}
        </p>
        {sandbox && <Notice tone="warn">Never send real money to a sandbox address.</Notice>}
      </div>
    </Card>
  );
}
