import { expect, test } from "vitest";
import { searchOf } from "../api/search.fixture.ts";
import { chaingatewaySample, NOTIFICATION } from "./sample.fixture.ts";

const ROW = { id: "w1", url: "https://pay.example/hooks/shop", to: NOTIFICATION.to };

function webhooksAnswering(reply) {
  const { source, call } = searchOf(chaingatewaySample, () => reply);
  return { ...source.api.webhooks, call };
}

test.each([{ ipns: [ROW] }, { webhooks: [ROW] }, { data: [ROW] }, [ROW]].map((data) => ({ data })))(
  "a list is read in any plausible form: %j",
  async (reply) => {
    const { list, call } = webhooksAnswering(reply);
    const address = expect.stringMatching(new RegExp(ROW.to, "i"));
    expect(await list(call)).toStrictEqual([{ id: "w1", url: ROW.url, address, reference: undefined }]);
  },
);

test.each(["webhook", "id"])("a new webhook's id is read from data.%s", async (field) => {
  const { create, call } = webhooksAnswering({ data: { [field]: "w2" } });
  expect(await create(call, { url: ROW.url, address: ROW.to, reference: "r" })).toBe("w2");
});

test("one that is gone already counts as removed", async () => {
  const { remove, call } = webhooksAnswering(404);
  await expect(remove(call, "w1")).resolves.toBeUndefined();
});
