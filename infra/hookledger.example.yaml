# For docker-compose.yml. The containers' user must be able to read it, so its secrets are in secrets/.
# infra/nats.conf has NATS sync each write, so ingress need not wait for Postgres.
nats: { synced: true }

api:
  # Inside its container. Compose publishes the port on the host's loopback only.
  host: 0.0.0.0
  tokens:
    shop: { role: write, token: "${SHOP_TOKEN}" }
    admin: { role: operator, token: "${HOOKLEDGER_TOKEN}" }

chains:
  # ethereum: { rpc: "${ETHEREUM_RPC}", xpub: "${ETHEREUM_XPUB}" }

sources:
  # shop: { provider: snapex, secret: "${SNAPEX_SECRET}", api_key: "${SNAPEX_KEY}" }

endpoints:
  # shop: { url: "https://shop.example/hookledger", secret: "${SHOP_WEBHOOK_SECRET}" }
