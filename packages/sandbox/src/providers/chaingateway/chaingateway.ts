import { randomBytes, randomUUID } from "node:crypto";
import { type Answer, postDelivery } from "../delivery.ts";
import { createStopper, type StandIn, type StandInOptions, serveStandIn } from "../stand-in.ts";
import { type Account, type ChaingatewayRow, type ChaingatewayWebhook, isIn, matches, type Scope } from "./account.ts";
import { addRoutes, errorBody } from "./api.ts";
import {
  buildChaingatewayNotification,
  type ChaingatewayChain,
  type ChaingatewayNotification,
  type ChaingatewayTransfer,
  signChaingatewayNotification,
} from "./notification.ts";

/** The smallest plan's. */
const MAX_WEBHOOKS = 375;

export interface ChaingatewayOptions extends StandInOptions {
  maxWebhooks?: number;
}

interface Where {
  /** `ethereum` and `mainnet` by default. */
  chain?: ChaingatewayChain;
  network?: Scope["network"];
  url?: string;
}

interface Sending extends Where {
  /** Changes the body after it is signed, for this attempt only. */
  tamper?: Partial<ChaingatewayNotification>;
  /** Signs this attempt with another secret. */
  secret?: string;
}

export type Notified = Answer & { notification: ChaingatewayNotification };

export interface Chaingateway extends StandIn {
  /** Posts once; a failure goes on the failed list and stays there. Pass the result's `notification` to repeat it. */
  notify(transfer: ChaingatewayTransfer, sending?: Sending): Promise<Notified>;
  /** Notifies each webhook, made through the API, whose filters match. */
  notifySubscribers(transfer: ChaingatewayTransfer, where?: Where): Promise<Notified[]>;
  /** Puts a notification on the failed list without posting it, as if the hook had been down. */
  miss(transfer: ChaingatewayTransfer, where?: Where): ChaingatewayNotification;
  webhooks(): ChaingatewayWebhook[];
  notifications(): ChaingatewayRow[];
}

export async function startChaingateway(options: ChaingatewayOptions = {}): Promise<Chaingateway> {
  const { secret = randomBytes(16).toString("hex"), apiKey = randomBytes(24).toString("hex") } = options;
  const stopper = createStopper();
  const defaultWebhookId = randomUUID();
  const account: Account = {
    maxWebhooks: options.maxWebhooks ?? MAX_WEBHOOKS,
    webhooks: new Map(),
    rows: new Map(),
    retry: (row) => void attempt(row),
  };

  function remember(transfer: ChaingatewayTransfer, where: Where): ChaingatewayRow {
    const { url = options.hookUrl } = where;
    if (!url) throw new Error("The stand-in for Chaingateway needs a `hookUrl`, or a `url` with each notification.");
    const notification = buildChaingatewayNotification({ webhook_id: defaultWebhookId, ...transfer }, where.chain);
    const now = new Date().toISOString();
    const { attempts = 0, created_at = now } = account.rows.get(notification.id) ?? {};
    const state = { status: "pending", success: false, response: null, attempts, created_at, updated_at: now } as const;
    const row = { ...notification, ...scopeOf(where), ...state, url };
    account.rows.set(row.id, row);
    return row;
  }

  async function attempt(row: ChaingatewayRow, sending: Sending = {}): Promise<Notified> {
    const notification = buildChaingatewayNotification(row);
    const delivery = signChaingatewayNotification(notification, sending.secret ?? secret, sending.tamper);
    row.status = "pending";
    const answer = await postDelivery(row.url, delivery, stopper.signal);
    settle(row, answer);
    return { ...answer, notification };
  }

  const notify: Chaingateway["notify"] = async (transfer, sending = {}) =>
    attempt(remember(transfer, sending), sending);

  const standIn = await serveStandIn(
    {
      name: "Chaingateway",
      prefix: "/api/v2",
      sendsRetryAfter: false,
      errorBody,
      routes: (app) => addRoutes(app, account),
    },
    { ...options, secret, apiKey },
    stopper,
  );
  return {
    ...standIn,
    notify,
    notifySubscribers(transfer, where = {}) {
      const notification = buildChaingatewayNotification(transfer, where.chain);
      const subscribers = [...account.webhooks.values()].filter(
        (webhook) => isIn(scopeOf(where), webhook) && matches(webhook, notification),
      );
      return Promise.all(
        subscribers.map(({ id, url }) => notify({ ...transfer, id: randomUUID(), webhook_id: id }, { url, ...where })),
      );
    },
    miss(transfer, where = {}) {
      const row = remember(transfer, where);
      settle(row, { status: null, ok: false, text: "" });
      return buildChaingatewayNotification(row);
    },
    webhooks: () => structuredClone([...account.webhooks.values()]),
    notifications: () => structuredClone([...account.rows.values()]),
  };
}

function scopeOf({ chain = "ethereum", network = "mainnet" }: Where): Scope {
  return { blockchain: chain, network };
}

function settle(row: ChaingatewayRow, { ok, text }: Answer): void {
  row.status = ok ? "success" : "failed";
  row.success = ok;
  row.response = text;
  row.attempts++;
  row.updated_at = new Date().toISOString();
}
