export type { Chain } from "./chain.ts";
export { chainsConfig } from "./config/chains-config.ts";
