import { expect, test } from "vitest";
import { searchOf } from "../api/search.fixture.ts";
import { nowpaymentsSample, PAYMENT } from "./sample.fixture.ts";

const unpaid = async () => [
  { providerId: "1", stage: "awaiting" },
  { providerId: "2", stage: "partially_paid" },
];
const answerWith = (fields) => (url) => ({ ...PAYMENT, payment_id: url.pathname.split("/").at(-1), ...fields });

test("pending payments are re-read each round, closed ones now and then, and only news is recorded", async () => {
  const answer = answerWith({ payment_status: "waiting" });
  const { round, requests, bodies } = searchOf(nowpaymentsSample, answer, { unpaid });
  await round();
  await round();
  expect(requests.map(({ url }) => url)).toEqual([1, 2, 1].map((id) => `https://api.nowpayments.io/v1/payment/${id}`));
  expect(bodies).toEqual([]);
});

test.each([
  [PAYMENT.updated_at, 2],
  [PAYMENT.updated_at + 1, 0],
])("with a since of %d, %d finished payments are recorded", async (since, count) => {
  const { round, bodies } = searchOf(nowpaymentsSample, answerWith({}), { unpaid, since: async () => since });
  await round();
  expect(bodies).toHaveLength(count);
});

test("a further deposit to a paid payment is found through its parent", async () => {
  const fields = { 1: { payment_extra_ids: [2, 3] }, 2: { parent_payment_id: 1 }, 3: { parent_payment_id: 9 } };
  const answer = (url) => answerWith(fields[url.pathname.split("/").at(-1)])(url);
  const { round, bodies } = searchOf(nowpaymentsSample, answer, {
    paid: async () => [{ providerId: "1", stage: "paid" }],
  });
  await round();
  expect(bodies.map((body) => JSON.parse(body).payment_id)).toEqual(["1", "2"]);
});
