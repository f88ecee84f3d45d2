// Records the goldens of a release, in a new folder that is named for its version. To pin the next one, add what is new
// in it to the stories here, drop `misaddressed` and `claims` (which need 0.1.0), and run from the root, with pg_dump on PATH:
//
//   HOOKLEDGER_BIN=<its hookledger.js> npx vitest run --config packages/e2e/src/golden/recorder/vitest.config.ts

import { onTestFinished, test } from "vitest";
import { prepareDeployment } from "../../rig/deployment.fixture.ts";
import { playChainShop } from "./chain-shop.fixture.ts";
import { playClaims } from "./claims.fixture.ts";
import { playHostedShop } from "./hosted-shop.fixture.ts";
import { playMisaddressed } from "./misaddressed.fixture.ts";
import { playMovedMoney } from "./moved-money.fixture.ts";
import { playReturningPayers } from "./returning-payers.fixture.ts";
import { saveGolden } from "./save-golden.fixture.ts";

test.each([
  ["chain-shop", playChainShop],
  ["claims", playClaims],
  ["hosted-shop", playHostedShop],
  ["misaddressed", playMisaddressed],
  ["returning-payers", playReturningPayers],
  ["moved-money", playMovedMoney],
])("%s", async (name, play) => {
  const deployment = await prepareDeployment();
  onTestFinished(deployment.stop);
  await saveGolden(deployment, name, await play(deployment));
});
