CREATE TABLE "addresses" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"environment" text NOT NULL,
	"address" text COLLATE "C" NOT NULL,
	"kind" text NOT NULL,
	"reference" text COLLATE "C",
	"networks" jsonb NOT NULL,
	"invoice_id" text,
	"free_at" timestamp (3) with time zone NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"ordinal" bigint NOT NULL,
	"position" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "balances" (
	"account" text COLLATE "C" NOT NULL,
	"asset_id" text COLLATE "C" NOT NULL,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text,
	"contract" text,
	"asset" text NOT NULL,
	"decimals" integer NOT NULL,
	"debits" numeric NOT NULL,
	"credits" numeric NOT NULL,
	CONSTRAINT "balances_pkey" PRIMARY KEY("account","asset_id")
);
--> statement-breakpoint
CREATE TABLE "blocks" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"hash" text NOT NULL,
	"number" bigint NOT NULL,
	"time" timestamp (3) with time zone NOT NULL,
	"depth" bigint NOT NULL,
	"final" boolean NOT NULL,
	"orphaned" boolean NOT NULL,
	"awaited_depth" bigint,
	"awaits_final" boolean NOT NULL,
	"txids" jsonb NOT NULL,
	"position" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "checkpoint" (
	"position" bigint NOT NULL,
	"record_id" text,
	"entries" bigint NOT NULL,
	"journal_hash" text NOT NULL,
	"events" bigint NOT NULL,
	"addresses" bigint NOT NULL,
	"generation" uuid DEFAULT gen_random_uuid() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "events" (
	"sequence" bigint PRIMARY KEY NOT NULL,
	"id" text NOT NULL,
	"subject" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"body" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "invoices" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"trail" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"reference" text COLLATE "C",
	"status" text COLLATE "C" NOT NULL,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text,
	"source" text,
	"contract" text,
	"asset" text NOT NULL,
	"decimals" integer NOT NULL,
	"units" numeric,
	"enough_units" numeric,
	"counted_units" numeric NOT NULL,
	"received_units" numeric NOT NULL,
	"pending_units" numeric NOT NULL,
	"address" text COLLATE "C",
	"previous_id" text,
	"expires_at" timestamp (3) with time zone,
	"cancelled_at" timestamp (3) with time zone,
	"paid_at" timestamp (3) with time zone,
	"due_at" timestamp (3) with time zone,
	"watch_ms" bigint NOT NULL,
	"metadata" text NOT NULL,
	"hosted" text,
	"payment_ids" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "journal" (
	"number" bigint PRIMARY KEY NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"reason" text NOT NULL,
	"debit" text COLLATE "C" NOT NULL,
	"credit" text COLLATE "C" NOT NULL,
	"units" numeric NOT NULL,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text,
	"contract" text,
	"asset" text NOT NULL,
	"decimals" integer NOT NULL,
	"txid" text,
	"reference" text,
	"payment_id" text,
	"invoice_id" text,
	"record_id" text NOT NULL,
	"by" text,
	"note" text,
	"hash" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "memos" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"scope" text COLLATE "C" NOT NULL,
	"key" text COLLATE "C" NOT NULL,
	"value" text
);
--> statement-breakpoint
CREATE TABLE "payments" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"trail" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"kind" text NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"reason" text,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text,
	"source" text,
	"contract" text,
	"asset" text,
	"decimals" integer,
	"txid" text COLLATE "C",
	"from" text,
	"address" text COLLATE "C",
	"units" numeric,
	"credited_units" numeric NOT NULL,
	"counted_units" numeric NOT NULL,
	"expected" boolean NOT NULL,
	"shortfall_handled" boolean NOT NULL,
	"block_number" bigint,
	"block_time" timestamp (3) with time zone,
	"confirmations" bigint,
	"basis" text,
	"required_depth" text,
	"confirmed_at" timestamp (3) with time zone,
	"reversed_at" timestamp (3) with time zone,
	"invoice_id" text COLLATE "C",
	"reference" text COLLATE "C",
	"postings" jsonb NOT NULL,
	"review_ids" jsonb NOT NULL,
	"delivery_id" text
);
--> statement-breakpoint
CREATE TABLE "records" (
	"position" bigint PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"key" text COLLATE "C",
	"source" text COLLATE "C",
	"outcome" text COLLATE "C" NOT NULL,
	"detail" text,
	"refusal" text,
	"duplicate_of" bigint,
	"payload" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "reviews" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"trail" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"status" text COLLATE "C" NOT NULL,
	"reason" text NOT NULL,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text,
	"source" text,
	"contract" text,
	"asset" text,
	"decimals" integer,
	"units" numeric,
	"payment_id" text COLLATE "C",
	"invoice_id" text COLLATE "C",
	"reference" text,
	"txid" text,
	"provider_event" text,
	"decisions" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "salvaged" (
	"position" bigint PRIMARY KEY NOT NULL,
	"id" text COLLATE "C" NOT NULL,
	"payload" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"current" jsonb NOT NULL,
	"retired" jsonb NOT NULL,
	"first_seen" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "transactions" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"txid" text NOT NULL,
	"look" text,
	"wanted_at" timestamp (3) with time zone NOT NULL,
	"asked" bigint NOT NULL,
	"failure" text,
	"claims" jsonb NOT NULL,
	"reading" jsonb,
	"block_hash" text,
	"seen_at" timestamp (3) with time zone,
	"seen_before" jsonb NOT NULL,
	"payment_ids" jsonb NOT NULL,
	"transfer_ids" jsonb NOT NULL,
	"delivery_id" text
);
--> statement-breakpoint
CREATE TABLE "transfers" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"trail" jsonb NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"direction" text NOT NULL,
	"status" text NOT NULL,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text NOT NULL,
	"source" text,
	"contract" text,
	"asset" text,
	"decimals" integer,
	"txid" text COLLATE "C" NOT NULL,
	"from" text,
	"to" text,
	"token_id" text,
	"units" numeric NOT NULL,
	"block_number" bigint,
	"block_time" timestamp (3) with time zone,
	"confirmations" bigint,
	"basis" text
);
--> statement-breakpoint
CREATE TABLE "turnovers" (
	"account" text COLLATE "C" NOT NULL,
	"asset_id" text COLLATE "C" NOT NULL,
	"stretch" bigint NOT NULL,
	"earliest_at" timestamp (3) with time zone NOT NULL,
	"latest_at" timestamp (3) with time zone NOT NULL,
	"debits" numeric NOT NULL,
	"credits" numeric NOT NULL,
	CONSTRAINT "turnovers_pkey" PRIMARY KEY("account","asset_id","stretch")
);
--> statement-breakpoint
CREATE TABLE "volumes" (
	"hour" timestamp (3) with time zone NOT NULL,
	"asset_id" text COLLATE "C" NOT NULL,
	"environment" text NOT NULL,
	"network" text COLLATE "C" NOT NULL,
	"chain" text,
	"contract" text,
	"asset" text NOT NULL,
	"decimals" integer NOT NULL,
	"payments" bigint NOT NULL,
	"units" numeric NOT NULL,
	CONSTRAINT "volumes_pkey" PRIMARY KEY("hour","environment","asset_id")
);
--> statement-breakpoint
CREATE INDEX "addresses_pool" ON "addresses" USING btree ("free_at","ordinal") WHERE kind = 'pool';--> statement-breakpoint
CREATE INDEX "addresses_ordinal" ON "addresses" USING btree ("ordinal");--> statement-breakpoint
CREATE INDEX "addresses_changed" ON "addresses" USING btree ("position","id");--> statement-breakpoint
CREATE INDEX "addresses_address" ON "addresses" USING btree ("address");--> statement-breakpoint
CREATE INDEX "addresses_reference" ON "addresses" USING btree ("reference") WHERE reference is not null;--> statement-breakpoint
CREATE INDEX "blocks_open" ON "blocks" USING btree ("network","position","id") WHERE not orphaned and (not final or awaited_depth is not null);--> statement-breakpoint
CREATE INDEX "events_at" ON "events" USING btree ("at");--> statement-breakpoint
CREATE INDEX "invoices_created" ON "invoices" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "invoices_status" ON "invoices" USING btree ("status","created_at") WHERE status <> 'paid';--> statement-breakpoint
CREATE INDEX "invoices_unpriced" ON "invoices" USING btree ("source","created_at") WHERE units is null;--> statement-breakpoint
CREATE INDEX "invoices_reference" ON "invoices" USING btree ("reference");--> statement-breakpoint
CREATE INDEX "invoices_address" ON "invoices" USING btree ("address") WHERE address is not null;--> statement-breakpoint
CREATE INDEX "invoices_due" ON "invoices" USING btree ("due_at") WHERE due_at is not null and status <> 'paid';--> statement-breakpoint
CREATE INDEX "journal_debit" ON "journal" USING btree ("debit","number");--> statement-breakpoint
CREATE INDEX "journal_credit" ON "journal" USING btree ("credit","number");--> statement-breakpoint
CREATE INDEX "journal_at" ON "journal" USING btree ("at");--> statement-breakpoint
CREATE INDEX "memos_kept" ON "memos" USING btree ("scope","key") WHERE value is not null;--> statement-breakpoint
CREATE INDEX "payments_created" ON "payments" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "payments_status" ON "payments" USING btree ("status","created_at") WHERE status <> 'confirmed';--> statement-breakpoint
CREATE INDEX "payments_reference" ON "payments" USING btree ("reference");--> statement-breakpoint
CREATE INDEX "payments_txid" ON "payments" USING btree ("txid") WHERE txid is not null;--> statement-breakpoint
CREATE INDEX "payments_address" ON "payments" USING btree ("address") WHERE address is not null;--> statement-breakpoint
CREATE INDEX "payments_reversed" ON "payments" USING btree ("reversed_at") WHERE reversed_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "records_key" ON "records" USING btree ("key") WHERE key is not null;--> statement-breakpoint
CREATE INDEX "records_source" ON "records" USING btree ("source","position") WHERE source is not null;--> statement-breakpoint
CREATE INDEX "records_outcome" ON "records" USING btree ("outcome","position") WHERE outcome <> 'applied';--> statement-breakpoint
CREATE INDEX "records_duplicate" ON "records" USING btree ("duplicate_of") WHERE duplicate_of is not null;--> statement-breakpoint
CREATE INDEX "records_at" ON "records" USING btree ("at");--> statement-breakpoint
CREATE INDEX "reviews_created" ON "reviews" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "reviews_status" ON "reviews" USING btree ("status","created_at");--> statement-breakpoint
CREATE INDEX "reviews_payment" ON "reviews" USING btree ("payment_id");--> statement-breakpoint
CREATE INDEX "reviews_invoice" ON "reviews" USING btree ("invoice_id");--> statement-breakpoint
CREATE INDEX "transactions_open" ON "transactions" USING btree ("network","asked","id") WHERE look is not null;--> statement-breakpoint
CREATE INDEX "transfers_created" ON "transfers" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "transfers_txid" ON "transfers" USING btree ("txid");