# Hookledger decides its own alerts, so that the API, the console and Prometheus agree. The first rule passes them on.
# The others tell of what a ledger can't say itself. docs/monitoring.md has a section for each, by its name.
groups:
  - name: hookledger
    rules:
      - alert: HookledgerAlert
        expr: max by (job, name, subject) (hookledger_alert) > 0
        labels:
          severity: critical
        annotations:
          summary: "Hookledger raised {{ $labels.name }} {{ $labels.subject }}"

      - alert: HookledgerLedgerDown
        expr: absent(hookledger_service_up{service="ledger"})
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No ledger is running, so nothing is being credited

      # The gauge waits 10 s itself. A process that has lost NATS can't tell whether a ledger runs.
      - alert: HookledgerLedgerSilent
        expr: max by (job) (hookledger_ledger_up and hookledger_nats_up == 1) == 0
        labels:
          severity: critical
        annotations:
          summary: No service hears a ledger, so nothing is being credited

      - alert: HookledgerDatabaseDown
        expr: max by (job) (hookledger_database_up) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No ledger can read its books
