import type { Config } from "../config/load-config.ts";

interface Running {
  ingress: string;
  api: string;
  NATS_URL: string;
  DATABASE_URL: string;
  dir: string;
  token: string;
  config: Config;
  isSandbox: boolean;
}

/** Where everything is, and what to try next. */
export function welcome({ ingress, api, NATS_URL, DATABASE_URL, dir, token, config, isSandbox }: Running): string {
  const places = [
    ["API", `${api}  (described at /openapi.json)`],
    ["Token", token],
    ...config.sources.map(({ name }, index) => [index === 0 ? "Webhooks" : "", `${ingress}/hooks/${name}`]),
    ["NATS", NATS_URL],
    ["Postgres", DATABASE_URL],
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
    "\nTry, in another terminal:\n",
    ...[`TOKEN=${token}`, ...tries].map((line) => `  ${line}`),
    "",
  ].join("\n");
}
