-- Lists in the rows of invoices and blocks become a number in each member's row, and an invoice gets running totals.
ALTER TABLE "blocks" ADD COLUMN "transaction_count" integer, ADD COLUMN "next_ordinal" integer;--> statement-breakpoint
ALTER TABLE "invoices" ADD COLUMN "payment_count" integer, ADD COLUMN "next_ordinal" integer, ADD COLUMN "tally" jsonb;--> statement-breakpoint
ALTER TABLE "payments" ADD COLUMN "ordinal" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "transactions" ADD COLUMN "ordinal" integer DEFAULT 0 NOT NULL, ADD COLUMN "awaits_decimals" boolean DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX "payments_invoice" ON "payments" USING btree ("invoice_id","created_at") WHERE invoice_id is not null;--> statement-breakpoint
CREATE INDEX "transactions_block" ON "transactions" USING btree ((network || '/' || block_hash collate "C")) WHERE block_hash is not null;--> statement-breakpoint
CREATE INDEX "transactions_awaiting_decimals" ON "transactions" USING btree ("network") WHERE awaits_decimals;--> statement-breakpoint
UPDATE payments SET ordinal = listed.place - 1
FROM invoices, jsonb_array_elements_text(invoices.payment_ids) WITH ORDINALITY AS listed (id, place)
WHERE payments.id = listed.id AND listed.place > 1;--> statement-breakpoint
UPDATE transactions SET ordinal = listed.place - 1
FROM blocks, jsonb_array_elements_text(blocks.txids) WITH ORDINALITY AS listed (txid, place)
WHERE transactions.id = blocks.network || '/' || listed.txid AND listed.place > 1;--> statement-breakpoint
UPDATE blocks SET transaction_count = jsonb_array_length(txids), next_ordinal = jsonb_array_length(txids);--> statement-breakpoint
UPDATE invoices SET payment_count = jsonb_array_length(payment_ids), next_ordinal = jsonb_array_length(payment_ids), tally = (
  SELECT jsonb_strip_nulls(jsonb_build_object(
    'countedUnits', nullif(invoices.counted_units, 0)::text,
    'receivedUnits', nullif(invoices.received_units, 0)::text,
    'pendingUnits', nullif(invoices.pending_units, 0)::text,
    'dustUnits', (sum(p.units) FILTER (WHERE p.expected AND p.reason = 'dust'))::text,
    'underWay', nullif(count(*) FILTER (WHERE p.expected AND p.status IN ('detected', 'confirming')), 0),
    'idleDust', nullif(count(*) FILTER (WHERE p.expected AND p.reason = 'dust'), 0),
    'mayReturn', nullif(count(*) FILTER (WHERE p.expected AND p.status = 'reversed'), 0),
    'unhandled', nullif(count(*) FILTER (WHERE p.counted_units > 0 AND NOT p.shortfall_handled), 0),
    'handled', nullif(count(*) FILTER (WHERE p.shortfall_handled), 0),
    'owedBack', nullif(count(*) FILTER (WHERE p.shortfall_handled AND 0 < (
      SELECT sum(CASE WHEN credit = 'refunds_due' THEN units WHEN debit = 'refunds_due' THEN -units END)
      FROM jsonb_to_recordset(p.postings) AS posting (debit text, credit text, units numeric)
    )), 0)
  ))
  FROM payments AS p WHERE p.invoice_id = invoices.id
);--> statement-breakpoint
UPDATE invoices SET trail = jsonb_path_query_array(trail, '$[last - 199 to last]') WHERE jsonb_array_length(trail) > 200;--> statement-breakpoint
UPDATE payments SET trail = jsonb_path_query_array(trail, '$[last - 199 to last]') WHERE jsonb_array_length(trail) > 200;--> statement-breakpoint
UPDATE transfers SET trail = jsonb_path_query_array(trail, '$[last - 199 to last]') WHERE jsonb_array_length(trail) > 200;--> statement-breakpoint
UPDATE reviews SET trail = jsonb_path_query_array(trail, '$[last - 199 to last]') WHERE jsonb_array_length(trail) > 200;--> statement-breakpoint
ALTER TABLE "blocks" ALTER "transaction_count" SET NOT NULL, ALTER "next_ordinal" SET NOT NULL, DROP COLUMN "txids";--> statement-breakpoint
ALTER TABLE "invoices" ALTER "payment_count" SET NOT NULL, ALTER "next_ordinal" SET NOT NULL, ALTER "tally" SET NOT NULL, DROP COLUMN "payment_ids";
