import { type CallOutside, OutsideError } from "@hookledger/schemas";
import { type JsonApi, unless } from "../api/json-api.ts";

const NO_PAYMENT = { path: "/payment/1" };

/**
 * A good key is told that there is no such payment. So is anyone by a server that is not the API, and for that reason
 * the same call must be refused without the key.
 */
export async function checkKey(ask: JsonApi, askWithoutKey: JsonApi, call: CallOutside): Promise<void> {
  await ask(call, NO_PAYMENT).catch(unless("not_found", "invalid"));
  if (await askWithoutKey(call, NO_PAYMENT).catch(unless("unauthorized", "forbidden"))) {
    throw new OutsideError("the server at api_url asks for no key, so it is not NOWPayments");
  }
}
