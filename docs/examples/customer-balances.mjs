// Keeps each customer's balance. The file stands for your database.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { formatAmount, parseAmount, subscribe } from "hookledger/client";

const FILE = "balances.json";
const DECIMALS = 18;
const SIGNS = { "payment.confirmed": 1n, "payment.reversed": -1n };

await subscribe(
  { url: process.env.NATS_URL, name: "balances", subject: "payment.>" },
  ({ id, type, data: payment }) => {
    const { applied, balances } = existsSync(FILE)
      ? JSON.parse(readFileSync(FILE, "utf8"))
      : { applied: [], balances: {} };
    if (!SIGNS[type] || payment.kind !== "deposit" || applied.includes(id)) return;

    const key = `${payment.reference} ${payment.asset}`;
    const units = BigInt(balances[key] ?? 0) + SIGNS[type] * parseAmount(payment.amount_credited, DECIMALS);
    // The event's id and its effect are saved in one step, so a repeat finds both or neither.
    writeFileSync(
      `${FILE}.new`,
      JSON.stringify({ applied: [...applied, id], balances: { ...balances, [key]: `${units}` } }),
    );
    renameSync(`${FILE}.new`, FILE);
    console.log(`${key}: ${formatAmount(units, DECIMALS)}`);
  },
);
console.log("waiting for payments");
