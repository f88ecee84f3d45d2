import { alchemySample } from "./alchemy/sample.fixture.ts";
import { btcpaySample } from "./btcpay/sample.fixture.ts";
import { chaingatewaySample } from "./chaingateway/sample.fixture.ts";
import { nowpaymentsSample } from "./nowpayments/sample.fixture.ts";
import { createSource, sourceConfig } from "./registry.ts";
import type { Sample } from "./sample.fixture.ts";
import { snapexSample } from "./snapex/sample.fixture.ts";

export { bytesOf } from "./sample.fixture.ts";

export const SAMPLES = [chaingatewaySample, snapexSample, btcpaySample, nowpaymentsSample, alchemySample];

export const SECRET = "whsec_current-secret";

export function sourceOf({ config, network }: Sample, name = "shop", secret: string | string[] = SECRET) {
  return createSource(name, sourceConfig.parse({ ...config, secret }), network);
}
