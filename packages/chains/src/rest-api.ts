import { type CallOutside, OutsideError } from "@hookledger/schemas";
import { parse, parseNumberAndBigInt } from "lossless-json";
import { z } from "zod";
import type { Endpoint } from "./chain.ts";

/** Resolves with null for a 404, and posts `body` if there is one. */
export type Ask = <Answer>(path: string, answer: z.ZodType<Answer, string>, body?: object) => Promise<Answer | null>;

export interface RestApi {
  /** For what may not be there. */
  find: Ask;
  /** For what every node has. */
  get<Answer>(path: string, answer: z.ZodType<Answer | null, string>, body?: object): Promise<Answer>;
}

export const hash = z.string().regex(/^[0-9a-f]{64}$/);
export const amount = z.bigint().min(0n);
export const count = amount.transform(Number).pipe(z.int());

/** A body of JSON whose whole numbers are bigints, so that no amount passes through a float. */
export function json<Answer>(schema: z.ZodType<Answer>): z.ZodType<Answer, string> {
  return z
    .string()
    .transform((text) => parse(text, null, parseNumberAndBigInt))
    .pipe(schema);
}

/** The paths go below the endpoint's own, and before its query, since either may hold a key. */
export function connectRestApi(endpoint: Endpoint, call: CallOutside): RestApi {
  const { host, pathname } = new URL(endpoint.url);

  const find: Ask = async (path, answer, body) => {
    const url = Object.assign(new URL(endpoint.url), { pathname: pathname.replace(/\/$/, "") + path }).href;
    const { headers } = endpoint;
    const { status, text } = await call(
      body
        ? {
            url,
            method: "POST",
            headers: { "content-type": "application/json", ...headers },
            body: JSON.stringify(body),
          }
        : { url, headers },
    );
    if (status === 404) return null;
    if (status !== 200) throw new OutsideError(`${host} refused ${path} with status ${status}`, { status });
    try {
      return answer.parse(text);
    } catch {
      // A node's own words may repeat its key, so they are never passed on.
      throw new OutsideError(`${host} sent an answer to ${path} that can't be read`);
    }
  };

  return {
    find,
    async get(path, answer, body) {
      const found = await find(path, answer, body);
      if (found === null) throw new OutsideError(`${host} has nothing at ${path}`);
      return found;
    },
  };
}
