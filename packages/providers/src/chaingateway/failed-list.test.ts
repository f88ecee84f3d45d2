import { expect, test } from "vitest";
import { INTERVAL_MS, searchOf } from "../api/search.fixture.ts";
import { deliveryRecord } from "../delivery-record.ts";
import { bytesOf } from "../sample.fixture.ts";
import { chaingatewaySample, NOTIFICATION } from "./sample.fixture.ts";

const HOOK = "https://pay.example/hooks/shop";
const ROW = { ...NOTIFICATION, url: HOOK, attempts: 1 };
const retries = ({ requests }) => requests.filter(({ method }) => method === "POST");

test("a row has the key of its webhook", async () => {
  const { source, bodies, round } = searchOf(chaingatewaySample, () => ({ data: [ROW] }));
  await round();
  const keyOf = (body) => deliveryRecord(source, body, "reconciler", 0).key;
  expect(bodies.map(keyOf)).toEqual([keyOf(bytesOf(NOTIFICATION))]);
});

test("a row that keeps coming back, even under new ids, is recorded once, retried six times, and then forgotten", async () => {
  let isListed = true;
  const rig = searchOf(chaingatewaySample, () => ({ data: isListed ? [{ ...ROW, id: `id-${rig.clock.now}` }] : [] }));
  const retriedIn = [];
  for (let round = 0; round < 2000; round++) {
    await rig.round();
    if (retries(rig).length > retriedIn.length) retriedIn.push(round);
    rig.clock.now += INTERVAL_MS;
  }
  expect([rig.bodies.length, retriedIn]).toEqual([1, [0, 1, 5, 21, 85, 341]]);
  isListed = false;
  await rig.round();
  expect(rig.search.memos.failedDeliveries.entries()).toEqual([]);
});

test("every page is read by its number before the first retry, on the source's network", async () => {
  const network = { ...chaingatewaySample.network, id: "eip155:80002", chain: "amoy", environment: "test" };
  const { requests, round } = searchOf({ ...chaingatewaySample, network }, ({ search }) => ({
    data: search ? [] : [{ ...ROW, id: "a/b" }],
    last_page: 2,
    next_page_url: "https://elsewhere.example/",
  }));
  await round();
  const base = "https://app.chaingateway.io/api/v2/polygon/webhooks/notifications";
  expect(requests.map(({ url }) => url)).toEqual([`${base}/failed`, `${base}/failed?page=2`, `${base}/a%2Fb/retry`]);
  expect(requests.map(({ headers }) => headers["x-network"])).toEqual(Array(3).fill("testnet"));
});

test.each([true, false])("another program's row is never retried, and is recorded if it pays us: %s", async (ours) => {
  const answer = () => ({ data: [{ ...ROW, url: "https://other.example/hooks/shop" }] });
  const rig = searchOf(chaingatewaySample, answer, { hookUrl: HOOK, isOurs: async () => ours });
  await rig.round();
  expect([rig.bodies.length, retries(rig)]).toEqual([Number(ours), []]);
});

test("without budget for upkeep, rows are still recorded", async () => {
  const rig = searchOf(chaingatewaySample, () => ({ data: [ROW] }));
  rig.search.calls.canAffordUpkeep = () => false;
  await rig.round();
  expect([rig.bodies.length, retries(rig)]).toEqual([1, []]);
});

test.each([
  [{ ok: false, data: [] }, /request failed/],
  [{ message: "hello" }, /no list/],
  ["<html>", /other than a JSON object/],
  [401, /check the source's api_key/],
])("%o is a failure, and not an empty list", async (reply, message) => {
  await expect(searchOf(chaingatewaySample, () => reply).round()).rejects.toThrow(message);
});
