import { setImmediate as nextTurn } from "node:timers/promises";
import { type AddressRow, addressId, type Registration, refuseOtherUse } from "@hookledger/domain";
import {
  type AddressView,
  addressListRequest,
  addressRequest,
  addressView,
  listQueries,
  type Network,
  poolRequest,
} from "@hookledger/schemas";
import { z } from "zod";
import { isOnNetwork, readRows } from "../../store/load.ts";
import { addresses } from "../../store/tables.ts";
import { addressViewer } from "../address-viewer.ts";
import type { Api, ApiContext } from "../context.ts";
import { writeHeaders } from "../idempotency.ts";
import { matchesAddress, requireAddress, requireChain, requireDeriver } from "../lookup.ts";
import { mapPage, matches, pageOf, readPage } from "../paging.ts";
import { type Submit, submitter } from "../submit.ts";

const MAX_IMPORT_BYTES = 16 * 1024 * 1024;
/** With the longest references, this many still fit one record. */
const MAX_ADDRESSES_PER_RECORD = 500;

interface Wish extends Omit<Registration, "network"> {
  id: string;
  network: Network;
}

export function addressRoutes(api: Api, context: ApiContext): void {
  api.post(
    "/addresses",
    {
      config: { role: "write" },
      bodyLimit: MAX_IMPORT_BYTES,
      schema: {
        summary: "Register one address, a list of them, or a pool from an extended public key",
        headers: writeHeaders,
        body: z.union([addressRequest, addressListRequest, poolRequest]),
        response: { 201: z.union([addressView, pageOf(addressView)]) },
      },
    },
    async (request, reply) => {
      const { body } = request;
      const wishes = "xpub" in body ? await derivedWishes(context, body) : namedWishes(context, body);
      const data = await register(context, submitter(context, request), wishes);
      return reply.code(201).send("address" in body ? (data[0] as AddressView) : { data, next_cursor: null });
    },
  );

  api.get(
    "/addresses",
    {
      schema: {
        summary: "List addresses",
        description:
          "An address that is registered on several chains is one item for each, and counts once toward `limit`.",
        querystring: listQueries.addresses,
        response: { 200: pageOf(addressView) },
      },
    },
    async ({ query }) => {
      const network = query.chain === undefined ? undefined : requireChain(context, query.chain);
      const { ordinal, createdAt, kind, reference, address } = addresses;
      const where = [
        network && isOnNetwork(network.id),
        matches(kind, query.kind),
        matches(reference, query.reference),
        matchesAddress(context, address, query.address),
      ];
      const { current, retired } = context.progress.settings();
      const page = await readPage(context.db, { table: addresses, orderBy: [ordinal], time: createdAt, where }, query);
      const view = await addressViewer(context, page.data);
      return mapPage(page, (row) => view(row, network ? [network] : [...current.networks, ...retired]));
    },
  );
}

type Named = z.output<typeof addressRequest>;

function namedWishes(context: ApiContext, body: Named | Named[]): Wish[] {
  return [body].flat().map(({ chain, address: text, kind, reference = null, since = null }, index) => {
    const path = Array.isArray(body) ? `${index}.` : "";
    const network = requireChain(context, chain, `${path}chain`);
    const address = requireAddress(network, text, `${path}address`);
    return { id: addressId(network, address), network, address, kind, reference, since };
  });
}

async function derivedWishes(
  context: ApiContext,
  { chain, xpub, start, count, since = null }: z.output<typeof poolRequest>,
): Promise<Wish[]> {
  const network = requireChain(context, chain);
  const addressAt = requireDeriver(network, xpub);
  const wishes: Wish[] = [];
  for (let index = start; index < start + count; index++) {
    const address = addressAt(index);
    wishes.push({ id: addressId(network, address), network, address, kind: "pool", reference: null, since });
    // Each takes about a millisecond, and the fold shares this thread.
    await nextTurn();
  }
  return wishes;
}

/** A long list takes several records, so all of it is checked before any of it is stored. */
async function register(context: ApiContext, submit: Submit, wishes: Wish[]): Promise<AddressView[]> {
  const read = async (): Promise<Map<string, AddressRow>> =>
    new Map(
      (
        await readRows(
          context.db,
          "addresses",
          wishes.map(({ id }) => id),
        )
      ).map((row) => [row.id, row]),
    );

  const uses = new Map<string, Pick<Wish, "kind" | "reference">>(await read());
  for (const wish of wishes) {
    const known = uses.get(wish.id);
    if (known) refuseOtherUse(known, wish);
    uses.set(wish.id, wish);
  }
  for (let start = 0; start < wishes.length; start += MAX_ADDRESSES_PER_RECORD) {
    const part = wishes.slice(start, start + MAX_ADDRESSES_PER_RECORD);
    await submit({
      type: "addresses.register",
      addresses: part.map(({ id: _, network, ...wish }) => ({ ...wish, network: network.id })),
    });
  }
  const stored = await read();
  const view = await addressViewer(context, [...stored.values()]);
  return wishes.flatMap(({ id, network }) => view(stored.get(id) as AddressRow, [network]));
}
