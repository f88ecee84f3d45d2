import { type AddressRow, addressId, addressViews, type Registration, refuseOtherUse } from "@hookledger/domain";
import {
  type AddressView,
  addressListRequest,
  addressRequest,
  addressView,
  listQueries,
  type Network,
} from "@hookledger/schemas";
import { z } from "zod";
import { isOnNetwork, readRows } from "../../store/load.ts";
import { addresses } from "../../store/tables.ts";
import type { Api, ApiContext } from "../context.ts";
import { matchesAddress, requireAddress, requireChain } from "../lookup.ts";
import { mapPage, matches, pageOf, readPage } from "../paging.ts";
import { type Submit, submitter, writeHeaders } from "../submit.ts";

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
        summary: "Register one address, or a list of them",
        headers: writeHeaders,
        body: z.union([addressRequest, addressListRequest]),
        response: { 201: z.union([addressView, pageOf(addressView)]) },
      },
    },
    async (request, reply) => {
      const { body } = request;
      const wishes = [body].flat().map(({ chain, address: text, kind, reference, since }, index): Wish => {
        const path = Array.isArray(body) ? `${index}.` : "";
        const network = requireChain(context, chain, `${path}chain`);
        const address = requireAddress(network, text, `${path}address`);
        return {
          id: addressId(network, address),
          network,
          address,
          kind,
          reference: reference ?? null,
          since: since ?? null,
        };
      });
      const data = await register(context, submitter(context, request), wishes);
      return reply.code(201).send(Array.isArray(body) ? { data, next_cursor: null } : (data[0] as AddressView));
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
      return mapPage(page, (row) => addressViews(row, network ? [network] : [...current.networks, ...retired]));
    },
  );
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
  return wishes.flatMap(({ id, network }) => addressViews(stored.get(id) as AddressRow, [network]));
}
