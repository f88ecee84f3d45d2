import { z } from "zod";
import { hostedSourceKeys, type Provider } from "../source.ts";
import { translate } from "./translate.ts";
import { verify } from "./verify.ts";

const settings = z.strictObject({ provider: z.literal("snapex"), ...hostedSourceKeys });

export const snapex: Provider<typeof settings> = {
  settings,
  open: (source, { provider, secret }) => ({
    verify: (delivery) => verify(secret, delivery),
    translate: (body) => translate({ source, provider }, body),
  }),
};
