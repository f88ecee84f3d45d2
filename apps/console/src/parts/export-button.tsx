import type { Client } from "@hookledger/client/api";
import type { ReactNode } from "react";
import { useAction } from "../session/session.ts";
import { Failure } from "./notice.tsx";

/** The browser reads the file some time after the click. */
const KEEP_FILE_MS = 60_000;

/** A plain link can't carry the token, so the file is fetched first. */
export function ExportButton({ name, read }: { name: string; read(client: Client): Promise<Response> }): ReactNode {
  const download = useAction(async (client) => {
    const href = URL.createObjectURL(await (await read(client)).blob());
    Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  });

  return (
    <>
      <Failure error={download.error} />
      <button type="button" disabled={download.isPending} onClick={() => download.mutate()}>
        {download.isPending ? "Exporting…" : "Export CSV"}
      </button>
    </>
  );
}
