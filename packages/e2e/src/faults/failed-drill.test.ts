import { expect, test } from "vitest";
import { run } from "../rig/command.fixture.ts";

/** To the drill's provider, it now looks as if ingress took a forged delivery. */
const ACCEPT_FORGERIES = `
  const { fetch } = globalThis;
  globalThis.fetch = (...call) => fetch(...call).then((reply) => (reply.status === 401 ? new Response("{}") : reply));`;

test("a drill that fails says what it saw, lets the others run, and ends with 1", async () => {
  const NODE_OPTIONS = `--import=data:text/javascript;base64,${btoa(ACCEPT_FORGERIES)}`;
  const { code, stdout } = await run(["drill"], { env: { NODE_OPTIONS } });

  expect(stdout).toContain("FAIL  answer to the same signature with another txid: 200, where 401 is right");
  expect(stdout).toContain("2 of 3 drills passed");
  expect(code).toBe(1);
});
