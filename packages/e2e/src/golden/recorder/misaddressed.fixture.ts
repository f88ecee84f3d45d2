import { expect } from "vitest";
import { all } from "../../rig/deployment.fixture.ts";

/** Two adjustments are published on `log.delivery`, the subject of ingress, and release 0.1.0 books both. */
export async function playMisaddressed({ configure, start, admin, client, settled }) {
  const config = { chains: { ethereum: {} } };
  await configure(config);
  const service = await start(["ledger"]);
  const adjustment = { debit: "external", credit: "sales", chain: "ethereum", asset: "USDT", amount: "1" };
  await client.adjustments.book({ ...adjustment, note: "Booked through the API." });
  const [fact] = (await all(client.records.list())).find(({ origin }) => origin === "request").facts;

  for (const [origin, units] of [
    [{ kind: "delivery", source: "shop", route: "webhook" }, "20000000"],
    [{ kind: "request", token: "operator", fingerprint: "none" }, "300000000"],
  ]) {
    const facts = [{ ...fact, units, note: `Published on log.delivery as a ${origin.kind}.` }];
    const record = { format: 1, id: `rec_as_${origin.kind}`, at: Date.now(), key: null, origin, facts, problem: null };
    await admin.jetstream().publish("log.delivery", `${JSON.stringify(record)}\n`);
  }
  await client.adjustments.book({ ...adjustment, amount: "4000", note: "Booked through the API afterwards." });
  await settled();
  expect(await all(client.balances.list({ account: "sales" }))).toMatchObject([{ balance: "4321" }]);
  return { service, config };
}
