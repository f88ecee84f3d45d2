import { z } from "zod";
import { chainSourceKeys, type Provider } from "../source.ts";
import { translate } from "./translate.ts";
import { verify } from "./verify.ts";

const settings = z.strictObject({ provider: z.literal("chaingateway"), ...chainSourceKeys });

export const chaingateway: Provider<typeof settings> = {
  settings,
  open(source, { secret }, network) {
    if (!network) throw new Error(`source ${source} was given no network`);
    return { verify: (delivery) => verify(secret, delivery), translate: (body) => translate(network, body) };
  },
};
