import { chainsConfig } from "@hookledger/chains/config";
import { checkoutConfig } from "@hookledger/checkout/config";
import { exportsConfig } from "@hookledger/exports/config";
import { endpointConfig } from "@hookledger/notifier/config";
import { sourceConfig } from "@hookledger/providers";
import { ratesConfig } from "@hookledger/rates";
import {
  CURRENCY_DIGITS,
  duration,
  httpUrl,
  MAX_TOLERANCE_BPS,
  name,
  policyChoice,
  role,
  secret,
  section,
  wholeNumber,
} from "@hookledger/schemas";
import { z } from "zod";
import { LOOPBACK } from "../local-url.ts";

const port = wholeNumber(z.int("must be a port number").min(1).max(65_535)).describe("The listening port.");
const host = z.string().min(1).describe("The listening address.");
const publicUrl = httpUrl.refine(
  (url) => !/[?#]|\/hooks(\/[^/]*)?\/?$/.test(url.replace(/^.*?\/\//, "")),
  "must be only what stands before /hooks/<source>, such as https://pay.example",
);

const NOT_A_CURRENCY = "must be an ISO 4217 code in capitals, such as EUR";
const currency = z.string(NOT_A_CURRENCY).refine((code) => CURRENCY_DIGITS.has(code), NOT_A_CURRENCY);

const policy = z
  .strictObject({
    tolerance_bps: wholeNumber(
      z.int().min(0).max(MAX_TOLERANCE_BPS, `must be at most ${MAX_TOLERANCE_BPS}, which is 10%`),
    )
      .default(0)
      .describe("How far short a payment may fall, in basis points up to 1000. One basis point is 0.01%."),
    underpaid: policyChoice.default("hold").describe("What happens to an underpaid invoice's money."),
    overpaid: policyChoice.default("hold").describe("What happens to an overpayment."),
    late: policyChoice.default("hold").describe("What happens to a late payment."),
    watch_period: duration
      .prefault("24h")
      .describe(
        "How long a finished invoice's address stays reserved. During that time it keeps its provider's webhook, and can't be named for another payer.",
      ),
    reuse_after: duration
      .optional()
      .describe("How long after `watch_period` an address returns to the pool; by default, never."),
  })
  .transform(({ tolerance_bps, watch_period, reuse_after, ...choices }) => ({
    toleranceBps: tolerance_bps,
    ...choices,
    watchPeriodMs: watch_period,
    ...(reuse_after !== undefined && { reuseAfterMs: reuse_after }),
  }));

const alerts = z
  .strictObject({
    lasting: duration
      .prefault("1m")
      .describe("How long a backlog or a missing service must last before its alert fires."),
    stuck_after: duration
      .prefault("1h")
      .describe("How long money may stay pending before `invoices_stuck` or `payments_stuck` fires."),
    pool_low: wholeNumber(z.int().min(0))
      .default(10)
      .describe(
        "Fewer free addresses than this raise `pool_low`. A pool that empties quickly raises it sooner, and 0 turns the alert off.",
      ),
  })
  .transform(({ lasting, stuck_after, pool_low }) => ({
    lastingMs: lasting,
    stuckAfterMs: stuck_after,
    poolLow: pool_low,
  }));

const folder = z.string("must be the path of a folder").min(1);
const file = z.string("must be the path of a PEM file").min(1);
const tlsFiles = z
  .strictObject(
    {
      ca: file.describe("The certificate authority's PEM file. By default, the authorities that Node trusts are used."),
      cert: file.describe("The client certificate's PEM file."),
      key: file.describe("The client key's PEM file."),
    },
    "must hold ca, or cert and key, or all three, or be {}",
  )
  .partial()
  .refine(({ cert, key }) => (cert === undefined) === (key === undefined), "needs cert and key together");

/** The configuration file. docs/configuration.md shows the first sentence of each description. */
export const configSchema = z.strictObject({
  books: section(
    z.strictObject({
      id: name
        .optional()
        .describe(
          "The permanent name of the books. `init` writes one; without it, the first ledger makes one up. A service does not start if its file, the log and the database name different books. A ledger with an empty database rebuilds it from a log that has this id. Without the key it takes any log, unless a ledger with another database is running on it.",
        ),
      currency: currency
        .optional()
        .describe("The currency in which entries are valued, such as `EUR`. It is an ISO 4217 code."),
    }),
  ).describe("The identity and the currency of the books."),
  data: folder
    .optional()
    .describe(
      "A folder where `start` runs its own NATS and Postgres. The path is relative to this file. It is not used if `NATS_URL` or `DATABASE_URL` is set. With its own servers, Hookledger ignores `nats.synced` and `tls`.",
    ),
  backups: section(
    z.strictObject({
      dir: folder.optional().describe("The folder for backups, by default inside `data`."),
      interval: duration
        .refine((ms) => ms >= 1000, "must be at least 1s")
        .prefault("24h")
        .describe("The time between backups."),
      keep: wholeNumber(z.int().min(1)).default(14).describe("How many backups are kept."),
    }),
  ).describe("The automatic backups of a deployment that has `data`."),
  nats: section(
    z.strictObject({
      synced: z
        .boolean("must be true or false")
        .default(false)
        .describe(
          "Ingress answers without waiting for Postgres, which is safe only if NATS has `sync_interval: always`.",
        ),
    }),
  ).describe("How the server at `NATS_URL` is set up."),
  ingress: section(
    z.strictObject({
      host: host.default("0.0.0.0"),
      port: port.default(8080),
      public_url: publicUrl
        .optional()
        .describe(
          "Where providers reach ingress (without `/hooks/<name>`), so that the reconciler can register webhooks.",
        ),
    }),
  ).describe("The listener for providers' webhooks. It is meant for the internet."),
  api: section(
    z.strictObject({
      host: host.default(LOOPBACK),
      port: port.default(8081),
      tokens: section(
        z.record(
          name,
          z.strictObject({
            token: secret.describe("The bearer token."),
            role: role.describe("What the token may do. Each role includes those before it."),
          }),
        ),
      ).describe("The API's tokens, by name. The name is recorded in the log with each write."),
    }),
  ).describe("The listener for the API and the console. It is not meant for the internet."),
  checkout: checkoutConfig
    .extend({ host: host.default("0.0.0.0"), port: port.default(8082) })
    .nullish()
    .describe(
      "The payer's page. Without this section, the checkout service opens no port. Restart the ledger and checkout after a change.",
    ),
  chains: section(chainsConfig).describe(
    "The chains, by name. A preset's name, such as ethereum, brings its defaults.",
  ),
  sources: section(z.record(name, sourceConfig)).describe(
    "The provider accounts, by name. Each one's webhooks go to `POST /hooks/<name>`.",
  ),
  policy: section(policy).describe(
    "What happens to money that does not match its invoice. A change never alters the past.",
  ),
  rates: section(ratesConfig).describe(
    "Where exchange rates come from. No source is called until an invoice or an entry needs a rate.",
  ),
  reconciler: section(
    z.strictObject({
      interval: duration
        .refine((ms) => ms > 0, "must be more than 0")
        .prefault("5m")
        .describe("How often providers are asked for missed webhooks."),
    }),
  ).describe("The service that asks providers for missed webhooks."),
  exports: exportsConfig.describe("Settings for the files that accounting programs import."),
  endpoints: section(z.record(name, endpointConfig)).describe("Your receivers of events as signed webhooks, by name."),
  alerts: section(alerts).describe("When alerts fire."),
  metrics: section(
    z.strictObject({
      host: host.default(LOOPBACK),
      port: port
        .optional()
        .describe("Serves this process's `/metrics` and probes. `start --metrics-port` overrides it."),
    }),
  ).describe("A listener for one process's metrics and health probes."),
  tls: section(
    z.strictObject({
      nats: tlsFiles.optional().describe("Turns on TLS for NATS."),
      postgres: tlsFiles.optional().describe("Turns on TLS for Postgres."),
    }),
  ).describe("TLS for the connections to NATS and Postgres."),
  log_level: z.enum(["debug", "info", "warn", "error"]).default("info").describe("The lowest level logged."),
});
