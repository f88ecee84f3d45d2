import { connect } from "node:net";
import { signChaingatewayNotification } from "@hookledger/sandbox";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DEPTH, prepareChainShop } from "./rig/chain-shop.fixture.ts";
import { TOKENS } from "./rig/deployment.fixture.ts";

let shop;
beforeAll(async () => {
  shop = await prepareChainShop(["ethereum"]);
  await shop.start();
});
afterAll(() => shop.stop());

const nested = (depth) => `${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`;

async function deliver(txid, body) {
  const { headers } = signChaingatewayNotification({ txid, amount: null }, shop.provider.secret);
  const response = await fetch(shop.hookUrl("ethereum"), { method: "POST", headers, body });
  return { status: response.status, body: await response.json() };
}

describe("the API", () => {
  function create({ amount = "1", metadata = "null", length = 0 }) {
    const address = shop.on.ethereum.node.newAddress();
    const fields = JSON.stringify({ reference: address, chain: "ethereum", asset: "USDT", amount, address });
    return shop.call("POST", "/v1/invoices", { body: `${fields.slice(0, -1)},"metadata":${metadata}}`.padEnd(length) });
  }
  const ofLength = (length) => `{"a":"${"x".repeat(length - 8)}"}`;

  test.each([
    ["body size", { length: 65_536 }, { length: 65_537 }, 413, "too large"],
    ["digits", { amount: "9".repeat(72) }, { amount: "9".repeat(73) }, 400, "more than 78 digits"],
    ["metadata size", { metadata: ofLength(8192) }, { metadata: ofLength(8193) }, 400, "over 8192 characters"],
    ["metadata depth", { metadata: nested(8) }, { metadata: nested(9) }, 400, "more than 8 deep"],
    ["depth that would fill the stack", {}, { metadata: nested(10_000) }, 400, "more than 8 deep"],
  ])("has a limit on %s", async (_name, within, beyond, status, cause) => {
    expect(await create(within)).toMatchObject({ status: 201 });
    expect(await create(beyond)).toMatchObject({ status, body: { detail: expect.stringContaining(cause) } });
  });

  test("refuses a list of addresses that is too large or too deep", async () => {
    const post = (body) => shop.call("POST", "/v1/addresses", { body });
    expect((await post("[".repeat(500_000) + "]".repeat(500_000))).status).toBe(400);
    const head = `POST /v1/addresses HTTP/1.1\r\ncontent-length: ${16 * 1024 * 1024 + 1}`;
    expect(await stall(shop.urls.api, head)).toContain("HTTP/1.1 413");
  });

  test("has a limit on page size", async () => {
    expect((await shop.call("GET", "/v1/invoices?limit=1000")).status).toBe(200);
    expect(await shop.call("GET", "/v1/invoices?limit=1001")).toMatchObject({
      status: 400,
      body: { detail: expect.stringMatching(/limit.*1000/) },
    });
  });
});

describe("ingress", () => {
  test("keeps a signed body that is too deep to read, and says why", async () => {
    const txid = `0x${"de".repeat(32)}`;
    expect((await deliver(txid, `{"txid":"${txid}","a":${nested(40_000)}}`)).status).toBe(200);
    await shop.settled();
    expect(JSON.stringify((await shop.call("GET", "/v1/records?outcome=unreadable")).body)).toContain(
      "nested too deeply",
    );
  });

  test("takes a notification for each of 500 addresses that one transaction pays", async () => {
    const { node, notify } = shop.on.ethereum;
    const answers = [];
    for (let index = 0; index < 500; index++) answers.push(await notify(`0x${"ba".repeat(32)}`, node.newAddress()));
    expect(answers.filter(({ ok }) => ok)).toHaveLength(500);
  });

  test("stops storing altered copies of one txid, and the true payment is credited all the same", async () => {
    const { node, invoice, payment, token } = shop.on.ethereum;
    const order = await invoice();
    const txid = await node.pay(payment(order.address, "100"));
    const altered = () => JSON.stringify({ txid, to: node.newAddress() }).padEnd(256 * 1024);
    const statuses = [];
    for (let copy = 0; copy < 6; copy++) statuses.push((await deliver(txid, altered())).status);
    expect(statuses).toEqual([200, 200, 200, 200, 429, 429]);

    expect(await deliver(txid, JSON.stringify({ txid, to: order.address, contractaddress: token }))).toMatchObject({
      status: 429,
      body: { detail: expect.stringContaining("differing copies") },
    });
    await node.mine(DEPTH);
    await shop.expectInvoice(order).toMatchObject({ status: "paid", amount_received: "100" });
  });
});

/** Sends the start of a request and no more. Resolves with all that comes back before the server hangs up. */
async function stall(url, start, end = "\r\n\r\n") {
  const socket = connect(Number(new URL(url).port), "127.0.0.1").setEncoding("utf8");
  socket.write(`${start}\r\nhost: shop\r\nauthorization: Bearer ${TOKENS.operator}${end}`);
  return (await socket.toArray()).join("");
}

test("both ports cut off a client that stalls in its headers or its body", { timeout: 120_000 }, async () => {
  const replies = await Promise.all(
    [
      [shop.urls.ingress, "/hooks/ethereum"],
      [shop.urls.api, "/v1/invoices"],
    ].flatMap(([url, path]) =>
      ["", "\r\n\r\n{"].map((end) => stall(url, `POST ${path} HTTP/1.1\r\ncontent-length: 9`, end)),
    ),
  );
  expect(replies).toEqual(Array(4).fill(expect.stringContaining("HTTP/1.1 408")));
});
