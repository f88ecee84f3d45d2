import { type AddressRow, addressViews, memoId } from "@hookledger/domain";
import { type AddressView, type Network, subscriptionScope } from "@hookledger/schemas";
import { readRows } from "../store/load.ts";
import type { ApiContext } from "./context.ts";

/** Loads what the reconciler has noted of these addresses' subscriptions, and returns the function that shows one. */
export async function addressViewer(
  { db, progress }: ApiContext,
  rows: AddressRow[],
): Promise<(row: AddressRow, networks: Network[]) => AddressView[]> {
  const { sources } = progress.settings().current;
  const memosOf = ({ address }: AddressRow, network: string): { source: string; id: string }[] =>
    sources
      .filter((source) => source.network === network)
      .map(({ name }) => ({ source: name, id: memoId(subscriptionScope(name, network), address) }));
  const ids = rows.flatMap((row) =>
    Object.keys(row.networks).flatMap((network) => memosOf(row, network).map(({ id }) => id)),
  );
  const webhooks = new Map((await readRows(db, "memos", ids)).map(({ id, value }) => [id, value]));

  return (row, networks) =>
    addressViews(row, networks, (network) =>
      memosOf(row, network).flatMap(({ source, id }) => {
        const webhook = webhooks.get(id);
        return webhook ? { source, webhook_id: webhook } : [];
      }),
    );
}
