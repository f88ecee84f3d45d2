#!/bin/sh
# Installs nats-server, postgresql or both, as root, for their programs alone. Left to themselves, the packages
# would start NATS on every interface and a Postgres cluster on the default port.
set -u
export DEBIAN_FRONTEND=noninteractive

no_cluster=/etc/postgresql-common/createcluster.d/hookledger-setup.conf

install_package() {
  apt-get -qq -o DPkg::Lock::Timeout=120 install --yes --no-install-recommends "$1"
}

systemd() {
  if command -v systemctl >/dev/null; then systemctl --quiet "$@"; fi
}

install_nats() (
  trap 'systemd unmask nats-server.service; systemd disable nats-server.service' EXIT
  trap 'exit 130' INT TERM
  systemd mask nats-server.service
  install_package nats-server
)

install_postgres() (
  trap 'rm -f "$no_cluster"' EXIT
  trap 'exit 130' INT TERM
  mkdir -p "$(dirname "$no_cluster")"
  echo "create_main_cluster = false" >"$no_cluster"
  install_package postgresql
)

# One broken source fails the update, while the others may still serve.
apt-get -qq update
status=0
for package in "$@"; do
  case "$package" in
    nats-server) install_nats ;;
    postgresql) install_postgres ;;
    *) echo "Expected nats-server or postgresql, not $package." >&2 && false ;;
  esac || status=1
done
exit "$status"
