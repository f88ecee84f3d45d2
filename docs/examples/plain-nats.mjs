// Both examples with a plain NATS client. The steps are the same in every language.
import { jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";

const { host, username, password } = new URL(process.env.NATS_URL);
const nats = await connect({
  servers: host,
  ...(password && { user: username, pass: password }),
  maxReconnectAttempts: -1,
});
const admin = await jetstreamManager(nats, { checkAPI: false });

async function follow(name, subject, handle) {
  // One unacknowledged event at a time keeps them in order.
  await admin.consumers.add("EVENTS", {
    durable_name: name,
    filter_subject: subject,
    ack_policy: "explicit",
    max_ack_pending: 1,
  });
  const consumer = await admin.jetstream().consumers.get("EVENTS", name);
  for await (const message of await consumer.consume()) {
    try {
      await handle(message.json());
      message.ack();
    } catch (error) {
      console.error(error);
      message.nak(5000);
    }
  }
}

// In your database, this is a unique column that is written in the same transaction as the balance.
const applied = new Set();

follow("plain-shipping", "invoice.paid.>", ({ data }) => console.log(`shipping ${data.reference}`));
follow("plain-balances", "payment.>", ({ id, type, data }) => {
  const sign = { "payment.confirmed": "+", "payment.reversed": "-" }[type];
  if (!sign || data.kind !== "deposit" || applied.has(id)) return;
  applied.add(id);
  console.log(`${data.reference} ${data.asset}: ${sign}${data.amount_credited}`);
});
