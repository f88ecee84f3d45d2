import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { addAdminCommands } from "./admin/program.ts";
import { DEFAULT_CONFIG, EXIT, EXIT_HELP } from "./command-line.ts";
import { addOperatorCommands } from "./operator/program.ts";
import { SERVICE_NAMES } from "./service-names.ts";

// Every command, with its arguments, options and help. docs/commands.md is generated from this.
// A command's code is imported only when it runs, so that it does not slow the start of the others.

const DEV_HELP = `
The data is kept in <dir>/sandbox, or with --config in <dir>/books. To start afresh, stop dev and delete that folder.
It reads no configuration unless --config names one, and listens on loopback whatever that file says.

The sandbox's chains pose as mainnets, and its exchange rates are fixed, for prices in EUR and USD.
Its addresses belong to nobody: never pay them from a real wallet.

Commands that open NATS or Postgres themselves, such as verify, replay, restore, retranslate and log export, need an
empty configuration, and the Operator and Postgres URLs that dev prints:
  NATS_URL=… DATABASE_URL=… hookledger replay --check --config /dev/null`;

export const program = new Command("hookledger")
  .description("Turns crypto-payment webhooks into money that a shop can trust.")
  .showHelpAfterError("(add --help for usage)")
  .addHelpText("after", EXIT_HELP)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage));

program
  .command("init")
  .description("write a commented configuration with fresh tokens")
  .addOption(configOption())
  .option("--chain <chain=url...>", "watch a chain through the node at this URL; name it again for a spare node")
  .option("--bitcoin-core <url...>", "watch Bitcoin through your own node, such as http://USER:PASSWORD@127.0.0.1:8332")
  .option("--xpub <chain=key...>", "take a chain's addresses from this extended public key, and show the first ones")
  .option("--network <name>", "the network of those chains, such as testnet; mainnet by default")
  .option("--currency <code>", "value the books in this currency, such as EUR")
  .option("--public-url <url>", "serve the payer's page; this is its public URL, behind a proxy on this machine")
  .option("--name <text>", "the shop's name on that page")
  .option("--woocommerce <url>", "take orders from the WooCommerce shop with this front page, and show its key")
  .option("--systemd", "also write the unit hookledger.service; if a configuration exists, write only the unit")
  .action(async (options) => (await import("./commands/init.ts")).init(options));

program
  .command("doctor")
  .description("test the configuration against the servers and providers it names")
  .addArgument(
    new Argument("[part...]", "what to test, by default everything; no test changes the books").choices([
      "data",
      "nats",
      "postgres",
      "chains",
      "sources",
      "rates",
    ]),
  )
  .addOption(configOption())
  .option("--nats-monitor <url>", "NATS's monitoring URL, needed to check that it syncs each write to disk")
  .action(async (parts, options) => (await import("./commands/doctor.ts")).doctor(parts, options));

program
  .command("schema")
  .description("print the configuration's JSON Schema, for editors")
  .action(async () => console.log(JSON.stringify((await import("./config/json-schema.ts")).configJsonSchema())));

program
  .command("dev")
  .description("run every service with a private NATS and Postgres, on loopback")
  .option("-c, --config <file>", "your configuration; without one, a sandbox with stand-in providers and local chains")
  .option("--data <dir>", "where the data is kept", ".hookledger")
  .option("--ingress-port <port>", "overrides ingress.port, which is 8080 by default", port)
  .option("--api-port <port>", "overrides api.port, which is 8081 by default", port)
  .option("--checkout-port <port>", "overrides checkout.port; the sandbox picks a free port by default", port)
  .option("--endpoint <url>", "also send every event here as a signed webhook, and print its secret")
  .addHelpText("after", DEV_HELP)
  .action(async (options) => (await import("./commands/dev.ts")).dev(options));

program
  .command("start")
  .description("run the named services, or all")
  .addArgument(new Argument("[service...]", "the services to run, by default all").choices(SERVICE_NAMES))
  .addOption(configOption())
  .option("--metrics-port <port>", "serve this process's /metrics here, instead of on metrics.port", port)
  .addHelpText("after", "\nIt uses NATS_URL and DATABASE_URL, or runs its own servers if the configuration has data.")
  .action(async (names, options) => (await import("./commands/start.ts")).start(names, options));

addOperatorCommands(program, configOption);
addAdminCommands(program, configOption);

program
  .command("send")
  .description("post a signed sample delivery, which moves no live money")
  .argument("<source>", "the name of a source in the configuration")
  .addOption(configOption())
  .option("--url <url>", "where ingress is, such as its public URL; on this machine by default")
  .action(async (source, options) => (await import("./commands/send.ts")).send(source, options));

program
  .command("drill")
  .description("try forged, repeated and failed deliveries in a temporary sandbox")
  .action(async () => (await import("./commands/drill.ts")).drill());

function configOption(): Option {
  return new Option("-c, --config <file>", "the configuration file").env("HOOKLEDGER_CONFIG").default(DEFAULT_CONFIG);
}

function port(text: string): number {
  if (!/^[1-9]\d{0,4}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("It is not a port number.");
  return Number(text);
}
