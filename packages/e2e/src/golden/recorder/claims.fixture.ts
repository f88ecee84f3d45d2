import { expect } from "vitest";
import { all } from "../../rig/deployment.fixture.ts";

const network = "eip155:1";
const [payer, till, ada, bob] = [1, 2, 3, 4].map((digit) => `0x${`${digit}`.repeat(40)}`);
const hash = (number) => `0x${number.toString(16).padStart(64, "0")}`;
const coin = (from, to) => ({ from, to, contract: null, tokenId: null });

/**
 * What release 0.1.0 made of claims, and of an invoice and a block with long lists. The records of ingress and of the
 * confirmation service are published from here, which fixes their order.
 */
export async function playClaims({ configure, start, admin, client, settled }) {
  const config = { chains: { ethereum: {} } };
  await configure(config);
  const service = await start(["ledger"]);
  let records = 0;
  async function append(origin, fact) {
    const facts = [{ network, ...fact }];
    const record = { format: 1, id: `rec_${records++}`, at: Date.now(), key: null, origin, facts, problem: null };
    await admin.jetstream().publish(`log.${origin.kind}`, `${JSON.stringify(record)}\n`);
  }
  const announce = (txid, claim) =>
    append({ kind: "delivery", source: "shop", route: "webhook" }, { type: "transaction.announced", txid, claim });
  const confirm = (fact) => append({ kind: "service", service: "confirmation" }, fact);
  const read = (txid, moves, { block = txid, final = true, units = `${10n ** 16n}` } = {}) =>
    confirm({
      type: "transaction.read",
      txid,
      block: { hash: block, number: 1, time: Date.now(), depth: final ? 100 : 1, final },
      reading: { reverted: false, complete: true, inputs: [], movements: moves.map((move) => ({ ...move, units })) },
    });
  const register = (address, reference) =>
    client.addresses.register({
      chain: "ethereum",
      kind: "deposit",
      address,
      reference,
      since: "2020-01-01T00:00:00Z",
    });
  const statusesOf = async (txid) => {
    await settled();
    return (await all(client.payments.list({ txid }))).map(({ status }) => status);
  };

  // A claim about one address settles the whole transaction, and so finds the payment to another.
  await register(ada, "ada");
  await read(hash(1), [coin(payer, ada), coin(payer, bob)]);
  await register(bob, "bob");
  await announce(hash(1), coin(payer, ada));
  expect(await statusesOf(hash(1))).toEqual(["confirmed", "confirmed"]);

  // A move between our addresses is announced without its sender.
  await announce(hash(2), coin(null, bob));
  await read(hash(2), [coin(ada, bob)]);
  expect(await statusesOf(hash(2))).toEqual(["failed"]);

  // One invoice gets dust and 210 parts, and the first of three transactions leaves a block that is not final yet.
  await client.invoices.create({ reference: "parts", chain: "ethereum", asset: "ETH", amount: "100", address: till });
  await read(hash(3), [coin(payer, till)], { units: "5" });
  for (let part = 0; part < 210; part++) await read(hash(100 + part), [coin(payer, till)]);
  for (const txid of [6, 5, 4]) await read(hash(txid), [coin(payer, till)], { block: hash(7), final: false });
  await read(hash(6), [coin(payer, till)]);
  expect(await statusesOf(hash(4))).toEqual(["confirming"]);
  return { service, config };
}
