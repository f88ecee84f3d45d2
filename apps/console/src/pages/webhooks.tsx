import type { Client, WebhookFailure } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { Badge } from "../parts/badge.tsx";
import { Heading } from "../parts/heading.tsx";
import { Identifier } from "../parts/identifier.tsx";
import { Failure, Notice } from "../parts/notice.tsx";
import { PagedTable } from "../parts/paged-table.tsx";
import type { Column } from "../parts/table.tsx";
import { Ago, Time } from "../parts/time.tsx";
import { useAction, useSession } from "../session/session.ts";

type Resend = Parameters<Client["webhookFailures"]["resend"]>[0];

const COLUMNS: Column<WebhookFailure>[] = [
  { title: "Endpoint", cell: ({ endpoint }) => endpoint },
  { title: "Type", cell: ({ type }) => <code>{type}</code> },
  { title: "Event", cell: ({ event_id }) => <Identifier value={event_id} what="event id" /> },
  { title: "Error", cell: ({ error }) => <span className="reference">{error}</span> },
  { title: "Attempts", isNumber: true, cell: ({ attempts }) => attempts },
  { title: "Failed", cell: ({ failed_at }) => <Ago at={failed_at} /> },
  {
    title: "Next try",
    cell: ({ retry_at }) => (retry_at ? <Time at={retry_at} /> : <Badge tone="bad">Given up</Badge>),
  },
];

export function WebhooksPage(): ReactNode {
  const { canOperate } = useSession();
  const resend = useAction(({ webhookFailures }, failures: Resend) => webhookFailures.resend(failures));
  const actions: Column<WebhookFailure> = {
    title: "Send again",
    cell: ({ endpoint, sequence }) => (
      <span className="buttons">
        <button type="button" disabled={resend.isPending} onClick={() => resend.mutate({ endpoint, sequence })}>
          Resend
        </button>
        <button type="button" disabled={resend.isPending} onClick={() => resend.mutate({ endpoint })}>
          All to {endpoint}
        </button>
      </span>
    ),
  };

  return (
    <>
      <Heading title="Outgoing webhooks" />
      <p className="muted">Events that an endpoint has not taken. Each leaves this list once it is delivered.</p>
      <Failure error={resend.error} />
      {resend.data && <Notice tone="good">Queued {resend.data.queued} to be sent again.</Notice>}
      <PagedTable
        columns={canOperate ? [...COLUMNS, actions] : COLUMNS}
        keyOf={({ endpoint, sequence }) => `${endpoint} ${sequence}`}
        read={({ webhookFailures }, paging) => webhookFailures.page(paging)}
        empty="No webhook is failing."
      />
    </>
  );
}
