# NATS and Postgres for `hookledger start`. Put the passwords that are named below in .env (see docs/security.md), then use
#   NATS_URL=nats://operator:<password>@127.0.0.1:4222, or a service's own user for a process that runs only that one
#   DATABASE_URL=postgres://hookledger:<password>@127.0.0.1:5432/hookledger
name: hookledger

services:
  nats:
    image: nats:2.11-alpine
    command: [--config=/etc/nats/hookledger.conf]
    environment:
      NATS_LEDGER_PASSWORD: ${NATS_LEDGER_PASSWORD:?set it in .env, starting with a letter}
      NATS_INGRESS_PASSWORD: ${NATS_INGRESS_PASSWORD:?set it in .env, starting with a letter}
      NATS_CONFIRMATION_PASSWORD: ${NATS_CONFIRMATION_PASSWORD:?set it in .env, starting with a letter}
      NATS_RECONCILER_PASSWORD: ${NATS_RECONCILER_PASSWORD:?set it in .env, starting with a letter}
      NATS_NOTIFIER_PASSWORD: ${NATS_NOTIFIER_PASSWORD:?set it in .env, starting with a letter}
      NATS_OPERATOR_PASSWORD: ${NATS_OPERATOR_PASSWORD:?set it in .env, starting with a letter}
      NATS_SUBSCRIBER_PASSWORD: ${NATS_SUBSCRIBER_PASSWORD:?set it in .env, starting with a letter}
    configs:
      - { source: nats, target: /etc/nats/hookledger.conf }
      - { source: nats-users, target: /etc/nats/nats-users.conf }
    ports: ["127.0.0.1:4222:4222"]
    volumes: ["nats:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: hookledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, for example to the output of openssl rand -hex 24}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --auth=scram-sha-256
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that first makes the database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=hookledger]
      interval: 5s
      start_period: 1m
    restart: unless-stopped

configs:
  nats:
    content: |
      http: "127.0.0.1:8222"
      jetstream {
        store_dir: "/data"
        # By default an acknowledged write may wait two minutes for the disk, and a power cut loses it.
        sync_interval: always
      }
      include "nats-users.conf"
  nats-users:
    file: infra/nats-users.conf

volumes:
  nats:
  postgres:
