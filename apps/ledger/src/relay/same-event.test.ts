import { expect, test } from "vitest";
import { isSameEvent } from "./same-event.ts";

const EVENT = { id: "evt_1", subject: "invoice.paid.tron", sequence: 7, data: { amount: "5", parts: [{ n: 1 }] } };
const changed = (data, fields) => JSON.stringify({ ...EVENT, ...fields, data: { ...EVENT.data, ...data } });

test.each([
  [true, "a new field", changed({ pay_url: null })],
  [true, "a new field in a list's item", changed({ parts: [{ n: 1, m: 2 }] })],
  [false, "a changed field", changed({ amount: "50" })],
  [false, "a changed field beside a new one", changed({ amount: "6", pay_url: null })],
  [false, "a longer list", changed({ parts: [{ n: 1 }, { n: 2 }] })],
  [false, "another id", changed({}, { id: "evt_2" })],
  [false, "another subject", changed({}, { subject: "invoice.paid.base" })],
  [false, "another sequence", changed({}, { sequence: 8 })],
  [false, "nothing in it", "{}"],
  [false, "no JSON", "a stranger's"],
])("%s for a body with %s", (expected, _, body) => {
  expect([isSameEvent(changed(), body), isSameEvent(body, changed())]).toEqual([expected, expected]);
});
