export { type Anvil, type AnvilOptions, startAnvil } from "./chains/evm/anvil.ts";
export { CONTRACTS } from "./chains/evm/calls.ts";
export type { EvmChain } from "./chains/evm/evm-chain.ts";
export type * from "./chains/sandbox-chain.ts";
export { type NatsOptions, startNats } from "./servers/nats.ts";
export { freePort, requireFreePort } from "./servers/ports.ts";
export { startPostgres } from "./servers/postgres.ts";
export type { Server, ServerOptions } from "./servers/server.ts";
