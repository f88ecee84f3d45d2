import { duration, EVENT_TYPES, httpUrl, secrets } from "@hookledger/schemas";
import { z } from "zod";

/** The gaps that Standard Webhooks suggests: ten attempts over three days. */
const RETRY_GAPS = ["5s", "5m", "30m", "2h", "5h", "10h", "14h", "20h", "24h"];
const SECRET = /^(?:whsec_)?((?:[A-Za-z0-9+/]{4})+(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)$/;

const ALL_TYPES = EVENT_TYPES.flatMap((type) => [type, `test.${type}`]);

/** A pattern is a type, or ends in `*`. One covers test events only if it starts with `test.`. */
function covers(pattern: string, type: string): boolean {
  if (pattern.startsWith("test.") !== type.startsWith("test.")) return false;
  return pattern.endsWith("*") ? type.startsWith(pattern.slice(0, -1)) : type === pattern;
}

const pattern = z
  .string()
  .refine(
    (each) => ALL_TYPES.some((type) => covers(each, type)),
    "must be an event's type, such as invoice.paid, payment.* or test.*",
  );

/** One entry under `endpoints:` in the configuration. */
export const endpointConfig = z
  .strictObject({
    url: httpUrl,
    secret: secrets.refine(
      (all) => all.every((each) => SECRET.test(each)),
      "must be whsec_ and then Base64, as from: openssl rand -base64 32",
    ),
    types: z.array(pattern).min(1).default(["*"]),
    retries: z.array(duration).prefault(RETRY_GAPS),
  })
  .transform(({ url, secret, types, retries }) => ({
    url,
    keys: secret.map((each) => Buffer.from(each.replace(/^whsec_/, ""), "base64")),
    types: new Set(ALL_TYPES.filter((type) => types.some((each) => covers(each, type)))),
    retryGapsMs: retries,
  }));

export interface Endpoint extends z.output<typeof endpointConfig> {
  name: string;
}
