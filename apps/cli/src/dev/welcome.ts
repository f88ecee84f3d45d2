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
  isSandbox: boolean;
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
  isSandbox,
}: Running): string {
  const places = [
    ["Console", `${api}/#token=${encodeURIComponent(token)}`],
    ["API", `${api}  (described at /openapi.json)`],
    ["Token", token],
    ...config.sources.map(({ name }, index) => [index === 0 ? "Webhooks" : "", `${ingress}/hooks/${name}`]),
    ["NATS", `${subscriber}  (for your subscribers)`],
    ["Operator", `${operator}  (NATS_URL for replay and restore)`],
    ["Postgres", postgres],
    ["Data", dir],
  ];
  const curl = `curl -H "Authorization: Bearer $TOKEN" ${api}/v1`;
  const tries = isSandbox
    ? [
        `${curl}/invoices`,
        `${curl}/invoices -d '{"reference":"my-order","chain":"ethereum","asset":"USDT","amount":"25"}'`,
        `${curl}/sandbox/payments -d '{"how":"tampered"}'`,
        `${curl}/balances`,
      ]
    : [`${curl}/status`];
  return [
    "\nHookledger is running. Ctrl-C stops it, and the data is kept.\n",
    ...places.map(([label = "", value]) => `  ${label.padEnd(10)}${value}`),
    ...(isSandbox
      ? ["\nThe chain poses as Ethereum, and nobody owns its addresses: never pay one from a real wallet."]
      : []),
    "\nTry, in another terminal:\n",
    ...[`TOKEN=${token}`, ...tries].map((line) => `  ${line}`),
    "",
  ].join("\n");
}
