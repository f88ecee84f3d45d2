// A program that owns all three servers until it is ended. It is run as a bundle, like the command.
import { join } from "node:path";
import { startAnvil, startNats, startPostgres } from "../index.ts";

const dir = process.argv[2];
const [nats, postgres, anvil] = await Promise.all([
  startNats({ dir: join(dir, "nats") }),
  startPostgres({ dir: join(dir, "postgres") }),
  startAnvil({ dir: join(dir, "anvil") }),
]);
const { number } = await anvil.mine();
console.log(JSON.stringify({ ports: [nats.port, postgres.port, anvil.port], number }));
