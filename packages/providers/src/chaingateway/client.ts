import { type CallOutside, type JsonObject, type Network, OutsideError } from "@hookledger/schemas";
import { type JsonApi, jsonApi } from "../api/json-api.ts";
import { isJsonObject } from "../body/json.ts";

const MAX_PAGES = 2000;

/** Each with its mainnet and its testnet. A configuration may call a chain what it likes. */
const EVM_SLUGS = {
  ethereum: ["eip155:1", "eip155:11155111"],
  bsc: ["eip155:56", "eip155:97"],
  polygon: ["eip155:137", "eip155:80002"],
  arbitrum: ["eip155:42161", "eip155:421614"],
};

/** The API of one network, from `/webhooks` down. */
export function connect(apiUrl: string, apiKey: string, network: Network): JsonApi {
  const ask = jsonApi(apiUrl, {
    authorization: `Bearer ${apiKey}`,
    ...(network.environment === "test" && { "x-network": "testnet" }),
  });
  return async (call, request) => {
    const reply = await ask(call, { ...request, path: `/${slugOf(network)}/webhooks${request.path}` });
    if (reply.ok === false) throw new OutsideError("Chaingateway answered that the request failed");
    return reply;
  };
}

/** Pages are asked for by number, since the links in a reply name a private host. */
export async function* readPages(ask: JsonApi, call: CallOutside, path: string): AsyncGenerator<JsonObject> {
  for (let page = 1; page <= MAX_PAGES; page++) {
    const reply = await ask(call, { path: page === 1 ? path : `${path}?page=${page}` });
    yield reply;
    const lastPage = reply.last_page ?? (isJsonObject(reply.data) ? reply.data.last_page : null);
    if (!(page < Number(lastPage))) return;
  }
  throw new OutsideError(`a list at Chaingateway has more than ${MAX_PAGES} pages`);
}

function slugOf({ id, family, chain }: Network): string {
  if (family !== "evm") return family;
  return Object.entries(EVM_SLUGS).find(([, ids]) => ids.includes(id))?.[0] ?? chain;
}
