import { describe, expect, test } from "vitest";
import { started } from "../servers/scratch.fixture.ts";
import { startChaingateway } from "./chaingateway/chaingateway.ts";
import { call } from "./hook.fixture.ts";
import { startSnapex } from "./snapex/snapex.ts";

describe.each([
  ["Chaingateway", startChaingateway, "GET /tron/webhooks", { status: 401, ok: false, data: [] }, null],
  ["SnapEX", startSnapex, "GET /invoices", { error: { code: "unauthorized" } }, expect.stringMatching(/^\d+$/)],
])("%s", (_, start, list, unauthorized, retryAfter) => {
  test("wants its key, and counts every request", async () => {
    const standIn = await started(start());
    const refused = await call(standIn, list, { headers: { authorization: "Bearer wrong" } });
    expect(refused).toMatchObject({ status: 401, json: unauthorized });
    expect([(await call(standIn, list)).status, (await call(standIn, "GET /nothing")).status]).toEqual([200, 404]);
    expect(standIn.requestCount()).toBe(3);
  });

  test("answers 429 over its rate limit", async () => {
    const standIn = await started(start({ rateLimit: { requests: 1, perMs: 600_000 } }));
    expect((await call(standIn, list)).status).toBe(200);
    const { status, headers } = await call(standIn, list);
    expect([status, headers.get("retry-after")]).toEqual([429, retryAfter]);
  });

  test("serves again in the next window", async () => {
    const standIn = await started(start({ rateLimit: { requests: 1, perMs: 200 } }));
    await expect.poll(async () => (await call(standIn, list)).status, { interval: 1 }).toBe(429);
    await expect.poll(async () => (await call(standIn, list)).status).toBe(200);
  });

  test("strikes with faults in order, then recovers", async () => {
    const standIn = await started(start());
    standIn.faults.add({ kind: "status", status: 500, only: /^DELETE/, times: Infinity });
    standIn.faults.add({ kind: "status", status: 429, retryAfterSeconds: 7 });
    standIn.faults.add({ kind: "status", status: 503, times: 2 });
    standIn.faults.add({ kind: "html" });
    expect((await call(standIn, list)).headers.get("retry-after")).toBe("7");
    expect([(await call(standIn, list)).status, (await call(standIn, list)).status]).toEqual([503, 503]);
    expect(await call(standIn, list)).toMatchObject({ status: 200, raw: expect.stringMatching(/^<!doctype/) });
    expect((await call(standIn, list)).json).toHaveProperty("data");
    expect((await call(standIn, "DELETE /nothing")).status).toBe(500);
    standIn.faults.clear();
    expect((await call(standIn, "DELETE /nothing")).status).toBe(404);
  });

  test("hangs without holding up other requests or its own stop", async () => {
    const standIn = await start();
    standIn.faults.add({ kind: "hang" });
    const hanging = call(standIn, list).catch(() => "cut off");
    await expect.poll(standIn.requestCount).toBe(1);
    expect((await call(standIn, list)).status).toBe(200);
    await standIn.stop();
    expect(await hanging).toBe("cut off");
  });
});
