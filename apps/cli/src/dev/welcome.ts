import { dirname, relative, resolve } from "node:path";
import type { InvoiceView } from "@hookledger/schemas";
import type { Config } from "../config/load-config.ts";

interface Running {
  ingress: string;
  api: string;
  subscriber: string;
  operator: string;
  postgres: string;
  dir: string;
  token: string;
  config: Config;
  /** The sandbox's order that waits to be paid. Null outside the sandbox. */
  euroOrder: InvoiceView | null;
}

/** Where everything is, and what to try next. */
export function welcome({
  ingress,
  api,
  subscriber,
  operator,
  postgres,
  dir,
  token,
  config,
  euroOrder,
}: Running): string {
  const places = [
    ["Console", `${api}/#token=${encodeURIComponent(token)}`],
    ["API", `${api}  (described at /openapi.json)`],
    ["Token", token],
    ...config.sources.map(({ name }, index) => [index === 0 ? "Webhooks" : "", `${ingress}/hooks/${name}`]),
    ...(config.checkout && !euroOrder
      ? [["Checkout", `${config.checkout.public_url}  (the payer's page, on port ${config.checkout.port})`]]
      : []),
    ["NATS", `${subscriber}  (for your subscribers)`],
    ["Operator", `${operator}  (NATS_URL for replay and other commands on the data stores)`],
    ["Postgres", postgres],
    ["Data", dir],
  ];
  const curl = `curl -H "Authorization: Bearer $TOKEN" ${api}/v1`;
  const tries = euroOrder
    ? [
        `${curl}/invoices`,
        `${curl}/invoices -d '{"reference":"my-order","amount":"25","asset":"EUR"}'`,
        `${curl}/sandbox/payments -d '{"how":"tampered"}'`,
        `${curl}/balances`,
      ]
    : [`${curl}/status`];
  return [
    "\nHookledger is running. Ctrl-C stops it, and the data is kept.\n",
    ...places.map(([label = "", value]) => `  ${label.padEnd(10)}${value}`),
    ...(euroOrder ? howToPay(euroOrder, { api, token, dir }) : []),
    "\nTry, in another terminal:\n",
    ...[`TOKEN=${token}`, ...tries].map((line) => `  ${line}`),
    "",
  ].join("\n");
}

function howToPay(order: InvoiceView, { api, token, dir }: Pick<Running, "api" | "token" | "dir">): string[] {
  const script = process.argv[1] ?? "";
  // A checkout has no installed command, and a command finds the sandbox by itself only in the default folder.
  const program = script.includes("node_modules") ? "npx hookledger" : `node ${relative(".", script)}`;
  const connection = dirname(dir) === resolve(".hookledger") ? "" : ` --url ${api} --token ${token}`;
  const pay = `${program} pay ${order.reference}${connection}`;
  return [
    `\nAn order for ${order.amount} ${order.asset} is waiting. Open the payer's page, and choose a coin:\n`,
    `  pay_url   ${order.pay_url}`,
    "\nThen pay it with made-up money, by one of these commands or the buttons at this link:\n",
    `  ${pay}`,
    `  ${pay} --chain tron --asset USDT   # name the coin if you have tried several`,
    `  ${api}/invoices/${order.id}#token=${encodeURIComponent(token)}`,
    "\nThe chains pose as the real ones, and nobody owns their addresses: never pay one from a real wallet.",
  ];
}
